// The script that a document fetches once it has something to pick or follow.
import { Picker } from './page/picker/picker';

globalThis.gloss?.provide(Picker);
