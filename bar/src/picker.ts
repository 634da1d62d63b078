// The script that a document loads when it has something to pick or track.
export { Picker } from './page/picker/picker';
