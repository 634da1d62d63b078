// The shared services that every part of the UI receives.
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
  /**
   * The main script's `intercept`. A copy in a lazy script would register too late, and get events after the page's
   * listeners.
   */
  intercept: typeof intercept;
  /** Shows the reviewer why something was not done. */
  warn(reason: unknown): void;
  focus(on: Slot | 'strip'): void;
  /** Loads the overlay on first use. The promises resolve in the order of the calls. */
  overlay(): Promise<Overlay>;
  /**
   * Loads the tools' script, whose type only the overlay knows. `shared` has the packages that the script's bundle
   * leaves out.
   */
  loadTools(shared: Record<string, unknown>): Promise<unknown>;
}

export interface Bar extends Core {
  notes: Notes;
}

/** The text in the boxes. */
export interface Notes {
  /** Changes a note, whichever box or draft holds it. A null patch deletes the note. */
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
  /** Adds pictures to the note `key`. If that note has been saved meanwhile, they go to the next note in `slot`. */
  attach(key: string | undefined, slot: Slot, files: File[]): void;
  save(note: Note): void;
  submit(round: number, notes: Note[]): Promise<void>;
  /** Runs a job that changes a note, ahead of any save or Submit that is asked for later. */
  enqueue(job: () => Promise<void>): Promise<void>;
  /** Whether a note is being sent. */
  has(key: string): boolean;
}

/** The functions that the main script calls in the lazy overlay script. */
export interface Overlay {
  outbox: Outbox;
  /** Opens the floating box on what was picked. */
  pick(pick: Pick): void;
  /** Opens the floating box for a pin made earlier, and goes to its element. */
  write(about: Partial<Note>): void;
  /** Closes the floating box and keeps its text. */
  putAside(): void;
  /** Whether there is anything to warn the reviewer about before they approve. */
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
