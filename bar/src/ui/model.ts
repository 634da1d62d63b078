import type { Aim, PinLocation, Place } from '../page/surface';
import type { Note, State } from '../protocol';
import { newNote } from './note';

export type Panel = 'list' | 'menu' | 'summary' | 'problems' | 'shortcuts' | 'confirm';

/** The two places to write: the strip's box, and the one that floats beside an element. */
export type Slot = 'general' | 'floating';

export interface Notice {
  text: string;
  warning?: boolean;
  action?: { name: string; run(): void };
}

/** All that the bar shows. Controls change it, and views draw it. */
export interface Model {
  /** Its `reviewId` is empty until the session has spoken. */
  state: State;
  lost: boolean;

  general: Note;
  floating: Note | null;
  /** Text that was in the floating box when it closed. */
  aside: Note[];
  /** The box that has the focus. */
  typing: Slot | null;

  selecting: boolean;
  aim: Aim | null;
  /** Where the floating note's element was last seen. */
  picked: Place | null;
  /** How many picks are being photographed. */
  gathering: number;
  /** By comment id. */
  places: ReadonlyMap<string, PinLocation>;
  /** The comment whose marker has the pointer or the focus. */
  hovered: string | null;
  /** The comment whose element is outlined for the list. */
  spotlit: string | null;
  /** The comment to scroll to once its element is found, perhaps by the next document. */
  seeking: string | null;

  folded: boolean;
  panel: Panel | null;
  /** What is shown large. */
  viewing: { comment: string } | { picture: string } | null;
  notice: Notice | null;
  /** Each new object asks for the focus once. */
  focus: { on: Slot | 'strip' } | null;
}

export const initialModel = (): Model => ({
  state: {
    reviewId: '',
    round: 1,
    phase: 'reviewing',
    message: null,
    summary: null,
    agent: '',
    label: { folder: '', branch: '', name: '', hue: 240 },
    comments: [],
    delivered: false,
    stopWaitingAt: null,
    restorable: 0,
    otherNotes: 0,
    problems: [],
    viewport: 'full',
    keepLogin: false,
  },
  lost: false,
  general: newNote(),
  floating: null,
  aside: [],
  typing: null,
  selecting: false,
  aim: null,
  picked: null,
  gathering: 0,
  places: new Map(),
  hovered: null,
  spotlit: null,
  seeking: null,
  folded: false,
  panel: null,
  viewing: null,
  notice: null,
  focus: null,
});
