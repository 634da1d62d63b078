// The script that a tab loads when it must show more than the strip: a panel, a pin, a status or a note.
export { mountOverlay } from './ui/overlay';
