// The script that a tab loads once there is more to do than show the strip: a panel, a pin, a status or a note.
export { mountOverlay } from './ui/overlay';
