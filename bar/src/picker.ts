// The script that a document fetches once it has something to pick or follow.
export { Picker } from './page/picker/picker';
