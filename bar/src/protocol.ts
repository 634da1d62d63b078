// What the bar and the supervisor say to each other. bar/messages.go is the other half.

export const BAR_HEIGHT = 44;
export const MAX_COMMENT_LENGTH = 20_000;
export const MAX_PICTURE_BYTES = 10 << 20;

export type Phase = 'reviewing' | 'submitted' | 'working' | 'approved';
export type ViewportPreset = 'full' | 'tablet' | 'phone';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a comment points at. Boxes are in CSS pixels from the top document's top left. */
export interface Pin {
  url: string;
  selector: string;
  /** Selectors of the frames and shadow hosts around the element, outermost first. */
  within?: string[];
  tag: string;
  text: string;
  box: Box;
  viewport: { width: number; height: number };
  quote?: string;
  region?: Box;
  /** What finds the element again. The supervisor stores it unread (16 KB at most) and never shows it to the agent. */
  anchor?: unknown;
}

/** Text in a box that is not a comment yet. */
export interface Note {
  /** Random, and the same for as long as the text is being written, so that saving twice adds one comment. */
  key: string;
  body: string;
  pin?: Pin;
  /** Names that `attach` gave. */
  images?: string[];
  /** The id of the sent comment that was not fixed. */
  reopens?: string;
  /** The id of the unsent comment whose body and images this replaces. */
  edits?: string;
}

/** What a tab gets back after a reload, a navigation or a crash. */
export interface Draft {
  /** What is in its boxes now. Those with words, edits apart, count as unsent in every tab. */
  notes: Note[];
  /** Text whose box has been closed. It counts likewise, but Submit leaves it. */
  aside?: Note[];
  /** The bar's own: the tool and open panels. The supervisor stores it unread. */
  ui?: unknown;
}

/** Pictures are names to pass to `picture`, not URLs. */
export interface Comment {
  id: string;
  body: string;
  page: string;
  sentIn: number | null;
  pin?: Pin;
  /** The pinned element when it was picked. */
  before?: string;
  images?: string[];
  reopens?: string;
  reply?: { status: 'done' | 'declined' | 'question'; body: string };
  /** The agent is done with it, and it has not been photographed since: see `photograph`. */
  afterDue?: boolean;
  after?: { found: boolean; changed?: boolean; picture?: string };
}

export interface Problem {
  kind: 'exception' | 'console' | 'request';
  text: string;
  url?: string;
  count: number;
}

/** The session as one tab should show it. */
export interface State {
  reviewId: string;
  /** The round being written. */
  round: number;
  phase: Phase;
  message: string | null;
  summary: string | null;
  agent: string;
  /** `branch` and `name` may be empty; `hue` (0 to 359) is steady for a session. */
  label: { folder: string; branch: string; name: string; hue: number };
  comments: Comment[];
  /** An agent has collected the submitted round or the approval. Until then a round can be taken back. */
  delivered: boolean;
  /** From when (ms since the epoch) `stopWaiting` is allowed; null while it is out of the question. */
  stopWaitingAt: number | null;
  /** Comments that `restore` would bring back. */
  restorable: number;
  /** Notes with words in the session's other tabs. */
  otherNotes: number;
  problems: Problem[];
  viewport: ViewportPreset;
  keepLogin: boolean;
}

export interface OtherSession {
  id: string;
  label: State['label'];
  phase: Phase;
  round: number;
  /** Its agent has said ready, and the reviewer has not answered yet. */
  ready: boolean;
}

/** Names a node for the supervisor: `Driver.hold` makes one. */
export interface Handle {
  frame: string;
  key: string;
}

/** Boxes in requests are in CSS pixels from the viewport's top left, cut to what can be seen. */
interface Screen {
  /** `innerWidth` and `innerHeight`. */
  viewport: { width: number; height: number };
}

type Nothing = Record<string, never>;

/** Each request's parameters and result. A tab's requests are handled in the order sent. */
export interface Requests {
  /** First in every document. The state is pushed before the answer. */
  hello: [Nothing, { draft: Draft }];
  /** Send at every change: it is cheap, and there is no last chance before a reload. */
  draft: [{ draft: Draft }, null];
  /** Has the viewport remembered as it is before the pointer reaches what will be picked, and gives it a hover style. */
  glance: [Nothing, null];
  /**
   * Photographs the viewport and inspects the element for the pinned note `key`; `save` or `submit` then uses what was
   * found. Send it at the pick, with none of our drawing on `box`, and draw again at the answer (2 s at most).
   */
  gather: [Screen & { key: string; box: Box; element: Handle }, null];
  /** Adds the note as a comment, or applies its edit. A note with no words is ignored. */
  save: [{ note: Note }, null];
  delete: [{ comment: string }, null];
  /** Brings back a comment that this session deleted lately. */
  undelete: [{ comment: string }, null];
  /** Saves `notes` and submits the round, both or neither. */
  submit: [{ round: number; notes: Note[] }, null];
  /** Refused if there are more unsent comments and notes, in all tabs, than `discard`. */
  approve: [{ reviewId: string; round: number; discard: number }, null];
  takeBack: [Nothing, null];
  stopWaiting: [Nothing, null];
  restore: [Nothing, null];
  /** Turns the offer to restore down. */
  dismiss: [Nothing, null];
  /** Stores a pasted PNG, JPEG, GIF or WebP, given in base64. */
  attach: [{ data: string }, { name: string }];
  picture: [{ name: string }, { data: string }];
  /**
   * Reports on comments whose `afterDue` is set: `shots` are in full sight with none of our drawing on them, `missing`
   * are not on their own page any more. Repeat it every 300 ms while any is still due and in sight: the supervisor
   * records `after` once two captures agree, or gives up on `changed` after a few. A missing one stays due.
   */
  photograph: [Screen & { shots: { comment: string; box: Box }[]; missing: string[] }, null];
  viewport: [{ preset: ViewportPreset }, null];
  keepLogin: [{ on: boolean }, null];
  sessions: [Nothing, { sessions: OtherSession[] }];
  raise: [{ session: string }, null];
}

/** The bar's line to its session. */
export interface Session {
  /** Rejects with an Error whose message is fit to show the reviewer. */
  request<K extends keyof Requests>(type: K, params: Requests[K][0]): Promise<Requests[K][1]>;
  onState(listener: (state: State) => void): void;
  /** Told `true` when a request goes unanswered, and `false` when the session is heard from again. */
  onLost(listener: (lost: boolean) => void): void;
}
