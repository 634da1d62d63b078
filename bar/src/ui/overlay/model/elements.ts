// Plain functions on a note's elements: its pin, and those in `also`.
import type { PinLocation } from '../../../page/surface';
import type { Box, Note, Pin, State } from '../../../protocol';
import { pinIdentity } from '../../model/note';
import { findComment } from '../../model/review';

export interface NoteElement {
  pin: Pin;
  /** The key under which its location is tracked. */
  id: string;
  /** The key that it is captured under. */
  key: string;
}

export function elementsOf({ key, pin, also = [] }: Note): NoteElement[] {
  if (!pin) return [];
  const further = also.map((one) => ({ pin: one, id: one.pick ?? '', key: one.pick ?? '' }));
  return [{ pin, id: key, key: pin.pick ?? key }, ...further];
}

/** The element that a note is about, with its tracking key. A reply uses the element of the comment that it answers. */
export function subjectOf({ key, pin, replyTo }: Note, state: State): { id: string; pin: Pin } | undefined {
  if (pin) return { id: key, pin };
  const answered = findComment(state, replyTo);
  return answered?.pin && { id: answered.id, pin: answered.pin };
}

/** The tracking keys of all the note's elements except the first. */
export function furtherIds(note: Note, state: State): string[] {
  const comment = findComment(state, note.edits ?? note.reopens ?? note.replyTo);
  return (comment ? (comment.also ?? []) : elementsOf(note).slice(1)).map(({ id }) => id);
}

/** Whether the note's elements can be changed. An edit, a reply and a Not fixed use their comment's elements. */
export const ownsElements = ({ pin, edits, reopens, replyTo }: Note) => Boolean(pin && !edits && !reopens && !replyTo);

const isWhole = ({ quote, region }: Pin) => !quote && !region;
const coincide = (a: Box, b: Box) =>
  (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(a[side] - b[side]) < 1);

/**
 * The index of the note's element that has been picked again, or -1. Boxes are compared too, because an element that
 * has moved in its list has a new selector.
 */
export const indexOfPick = (note: Note, picked: { pin: Pin; box: Box }, locations: ReadonlyMap<string, PinLocation>) =>
  elementsOf(note).findIndex(({ pin, id }) => {
    const now = locations.get(id);
    const comparable = now?.status === 'found' && pin.tag === picked.pin.tag && isWhole(pin) && isWhole(picked.pin);
    return (comparable && coincide(now.box, picked.box)) || pinIdentity(pin) === pinIdentity(picked.pin);
  });

/** The note's pins without the pin at `index`. If the first pin is removed, the second takes its place. */
export function withoutElement(note: Note, index: number): Pick<Note, 'pin' | 'also'> {
  const [pin, ...also] = elementsOf(note).flatMap((element, at) => (at === index ? [] : element.pin));
  return { pin, also };
}
