// Plain functions on the text being written.
import { routeOf } from '../../anchor/route';
import type { Comment, Note, Pin, Shown, State } from '../../protocol';
import { isEditable } from './review';

// crypto.randomUUID is missing on plain http.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join('-');

export const newNote = (about?: Partial<Note>): Note => ({ body: '', ...about, key: newKey() });

export const hasWords = (note: Note) => note.body.trim() !== '';

export const isBlank = (note: Note) => !hasWords(note) && !note.images?.length && !note.shown;

/** The note's words, and a line for each text or style that it asks for. */
export function textOf({ body, shown }: Note): string {
  const { suggestion, adjustments = [], drawing, choice } = shown ?? {};
  const lines = [
    body.trim() && body,
    choice && `Choice: ${choice}`,
    suggestion !== undefined && (suggestion ? `New text: ${suggestion}` : 'Remove the text'),
    ...adjustments.map(({ property, to, variable }) => `${property}: ${variable ? `var(${variable})` : to}`),
    drawing && '(a drawing)',
  ];
  return lines.filter(Boolean).join('\n');
}

/**
 * Returns the note's `shown` with `change` applied, or undefined if nothing is left, so that a note with no text counts
 * as blank.
 */
export function shownWith({ shown }: Note, change: Shown): Shown | undefined {
  const parts = Object.entries({ ...shown, ...change }).filter(([, part]) => part !== undefined);
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}

/** JSON in which the order of keys makes no difference. */
const canonical = (value: unknown) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.entries(part)
          .filter(([, v]) => v !== undefined)
          .sort()
      : part,
  );

const showsSame = (a: Content, b: Content) => canonical(a.shown) === canonical(b.shown);

/** The text that the reviewer typed, without the generated sentences that describe their use of the tools. */
export const typedIn = (comment: Comment) => (comment.shown ? (comment.typed ?? '') : comment.body);

/**
 * Returns a note that edits a comment. It copies the whole comment, which may be sent or deleted before the note is
 * saved.
 */
export function editOf(comment: Comment): Note {
  const { id, images, shown, pin, also, view, replyTo, reopens } = comment;
  const further = also?.flatMap((target) => (target.pin ? { ...target.pin, pick: newKey() } : []));
  return newNote({ edits: id, body: typedIn(comment), images, shown, pin, also: further, view, replyTo, reopens });
}

/** Whether saving the note would change an unsent comment, instead of adding a new comment. */
export const isEdit = (state: State, note: Note) => isEditable(state, note.edits);

type Content = Pick<Note, 'body' | 'images' | 'shown'>;

/** Whether a note has the same content as another note or a comment. */
export function saysSame(a: Content, b?: Content | Comment): boolean {
  if (!b) return false;
  return a.body === ('id' in b ? typedIn(b) : b.body) && `${a.images ?? ''}` === `${b.images ?? ''}` && showsSame(a, b);
}

/** How many of `notes` would become new comments. A picture with no words counts. */
export const countWritten = (state: State, notes: Note[]) =>
  notes.filter((note) => !isBlank(note) && !isEdit(state, note)).length;

/** Returns a key that is equal for two picks of the same thing. */
export function pinIdentity(pin?: Pin): string {
  if (!pin) return '';
  // A selector that counts siblings matches another element once a sibling is added or removed, so include the text.
  const words = pin.selector.includes(':nth-') && pin.text;
  return JSON.stringify([routeOf(pin.url), pin.within, pin.selector, words, pin.quote, pin.region]);
}

/** Whether `note` is an existing draft about the same element or thread as `wanted`. */
export function continues(state: State, note: Note, wanted: Note): boolean {
  if (isEdit(state, note) || wanted.edits) return note.edits === wanted.edits;
  if (note.replyTo || wanted.replyTo) return note.replyTo === wanted.replyTo;
  if (wanted.reopens) return note.reopens === wanted.reopens;
  return pinIdentity(note.pin) === pinIdentity(wanted.pin);
}

/** Returns the text that was inserted into `sent` to make `now`, or all of `now` if it was edited in any other way. */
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
  const shown = showsSame(note, sent) ? undefined : note.shown;
  return { ...note, key, body: typedSince(sent.body, note.body), images, shown };
}
