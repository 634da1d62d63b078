// Plain functions on the text being written.
import { routeOf } from '../../anchor/route';
import type { Comment, Note, Pin, State } from '../../protocol';
import { isEditable } from './review';

// crypto.randomUUID is missing on plain http.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join('-');

export const newNote = (about?: Partial<Note>): Note => ({ body: '', ...about, key: newKey() });

export const hasWords = (note: Note) => note.body.trim() !== '';

export const isBlank = (note: Note) => !hasWords(note) && !note.images?.length;

/** The note that edits a comment. It holds all of the comment, which may be sent or deleted before the note is saved. */
export function editOf({ id, body, images, pin, also, view, replyTo, reopens }: Comment): Note {
  const further = also?.flatMap((target) => (target.pin ? { ...target.pin, pick: newKey() } : []));
  return newNote({ edits: id, body, images, pin, also: further, view, replyTo, reopens });
}

/** Whether saving the note would change an unsent comment, and not add one. */
export const isEdit = (state: State, note: Note) => isEditable(state, note.edits);

type Content = Pick<Note, 'body' | 'images'>;

export const saysSame = (a: Content, b?: Content) => a.body === b?.body && `${a.images ?? ''}` === `${b.images ?? ''}`;

/** How many of `notes` would become new comments. A picture with no words counts. */
export const countWritten = (state: State, notes: Note[]) =>
  notes.filter((note) => !isBlank(note) && !isEdit(state, note)).length;

/** Equal for two picks of the same thing. */
export function pinIdentity(pin?: Pin): string {
  if (!pin) return '';
  // A selector that counts siblings means another element once one has come or gone.
  const words = pin.selector.includes(':nth-') && pin.text;
  return JSON.stringify([routeOf(pin.url), pin.within, pin.selector, words, pin.quote, pin.region]);
}

/** Whether `note` is the text already begun for what `wanted` is about. */
export function continues(state: State, note: Note, wanted: Note): boolean {
  if (isEdit(state, note) || wanted.edits) return note.edits === wanted.edits;
  if (note.replyTo || wanted.replyTo) return note.replyTo === wanted.replyTo;
  if (wanted.reopens) return note.reopens === wanted.reopens;
  return pinIdentity(note.pin) === pinIdentity(wanted.pin);
}

/** What has been typed into `sent` to make `now`; all of `now` if anything else was done to it. */
function typedSince(sent: string, now: string): string {
  let same = 0;
  while (same < sent.length && sent[same] === now[same]) same++;
  const tail = sent.slice(same);
  return now.length >= sent.length && now.endsWith(tail) ? now.slice(same, now.length - tail.length) : now;
}

/** What is left of `note` once its earlier form `sent` has been stored. */
export function remainder(note: Note, sent: Note, key: string): Note {
  if (note.edits && !saysSame(note, sent)) return { ...note, key };
  const images = note.images?.filter((name) => !sent.images?.includes(name));
  return { ...note, key, body: typedSince(sent.body, note.body), images };
}
