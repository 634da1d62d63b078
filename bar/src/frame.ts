// The script of a frame that another process draws, which never needs the bar.
import { startChildFrame } from './child-frame';

startChildFrame();
