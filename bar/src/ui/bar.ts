import type { Host } from '../host/host';
import type { Session } from '../protocol';
import type { Notes } from './control/notes';
import type { Pictures } from './control/pictures';
import type { Pins } from './control/pins';
import type { Model } from './model';
import type { Store } from './store';

/** What every part of the bar works with. */
export interface Core {
  store: Store<Model>;
  host: Host;
  session: Session;
  /** Shows the reviewer why something was not done. */
  warn(reason: unknown): void;
}

/** What views work with. */
export interface Bar extends Core {
  notes: Notes;
  pins: Pins;
  pictures: Pictures;
}
