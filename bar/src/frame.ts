// The script of every frame below the top one.
import { connect } from './driver/wire';

connect();
