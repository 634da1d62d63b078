// The script that a tab loads when the reviewer first uses one of the comment box's tools.
export { mountTools } from './ui/tools';
