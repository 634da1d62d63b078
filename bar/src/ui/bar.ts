// What the parts of the UI are given to work with.
import type { Host } from '../host/host';
import type { intercept } from '../intercept';
import type { Pick, Surface } from '../page/surface';
import type { Note, Session } from '../protocol';
import type { Model, Slot } from './model/model';

export interface Core {
  model: Model;
  host: Host;
  session: Session;
  surface: Surface;
  /** The main script's own. A lazy script's copy would hear events only after the page. */
  intercept: typeof intercept;
  /** Shows the reviewer why something was not done. */
  warn(reason: unknown): void;
  focus(on: Slot | 'strip'): void;
  /** Loads the overlay if this is its first use. Callers are answered in order. */
  overlay(): Promise<Overlay>;
  /** Runs the tools' script, which only the overlay knows the type of. `shared` has the packages that its bundle leaves out. */
  loadTools(shared: Record<string, unknown>): Promise<unknown>;
}

export interface Bar extends Core {
  notes: Notes;
}

/** The text in the boxes. */
export interface Notes {
  /** Changes a note wherever it is now. Null drops it. */
  change(key: string, patch: Partial<Note> | null): void;
  attach(slot: Slot, files: File[]): void;
  add(slot: Slot): void;
  /** Puts the text of every box and draft on the clipboard. */
  copy(): void;
  copyText(text: string): void;
  /** Submits the round, with what is in the boxes. */
  submit(): Promise<void>;
}

/** Sends notes and their pictures to the session, in order, and clears each box once its text is stored. */
export interface Outbox {
  /** Adds pictures to the note `key` or, if that has been stored meanwhile, to the next one in `slot`. */
  attach(key: string | undefined, slot: Slot, files: File[]): void;
  save(note: Note): void;
  submit(round: number, notes: Note[]): Promise<void>;
  /** Runs a job that changes a note, ahead of any save or Submit that is asked for later. */
  enqueue(job: () => Promise<void>): Promise<void>;
  /** Whether a note is on its way. */
  has(key: string): boolean;
}

/** What the main script asks of the lazy one. */
export interface Overlay {
  outbox: Outbox;
  /** Opens the floating box on what was picked. */
  pick(pick: Pick): void;
  /** Opens the floating box for a pin made earlier, and goes to its element. */
  write(about: Partial<Note>): void;
  /** Closes the floating box and keeps its text. */
  putAside(): void;
  /** Whether the reviewer should hear of something before they approve. */
  hasConcerns(): boolean;
}

/** The empty elements that the overlay renders into. */
export interface MountPoints {
  /** In the general box, for its pasted pictures. */
  attachments: HTMLElement;
  status: HTMLElement;
  dialogs: HTMLElement;
  toasts: HTMLElement;
  pins: HTMLElement;
}

export interface OverlayScript {
  mountOverlay(bar: Bar, mountPoints: MountPoints): Overlay;
}
