// Plain functions on the text being written.
import { routeOf } from '../../anchor/route';
import type { Note, Pin } from '../../protocol';

// crypto.randomUUID is missing on plain http.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join('-');

export const newNote = (about?: Partial<Note>): Note => ({ body: '', ...about, key: newKey() });

export const hasWords = (note: Note) => note.body.trim() !== '';

export const isBlank = (note: Note) => !hasWords(note) && !note.images?.length;

/** How many of `notes` would become new comments. A picture counts, though it has yet to be given words. */
export const countWritten = (notes: Note[]) => notes.filter((note) => !isBlank(note) && !note.edits).length;

/** Equal for two picks of the same thing. */
export function pinIdentity(pin?: Pin): string {
  if (!pin) return '';
  // A selector that counts siblings means another element once one has come or gone.
  const words = pin.selector.includes(':nth-') && pin.text;
  return JSON.stringify([routeOf(pin.url), pin.within, pin.selector, words, pin.quote, pin.region]);
}

/** Whether `note` is the text already begun for what `wanted` is about. */
export function continues(note: Note, wanted: Note): boolean {
  if (note.edits || wanted.edits) return note.edits === wanted.edits;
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
  if (note.edits && note.body !== sent.body) return { ...note, key };
  const images = note.images?.filter((name) => !sent.images?.includes(name));
  return { ...note, key, body: typedSince(sent.body, note.body), images };
}
