// The script for an out-of-process frame, which never needs the bar.
import { startChildFrame } from './child-frame';

startChildFrame();
