// The script that a document fetches to record what the reviewer does in it.
export { Recorder } from './page/record/recorder';
