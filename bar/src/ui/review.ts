// Questions about the review that more than one part of the bar asks.
import type { Comment, Note, State } from '../protocol';
import type { Model } from './model';
import { hasWords } from './note';

export const isUnsent = (comment: Comment) => comment.sentIn === null;

export const findComment = (state: State, id: string | null | undefined) =>
  state.comments.find((comment) => comment.id === id);

/** Pins are numbered from 1 by their place among the review's pins. */
export const pinNumbers = (state: State) =>
  new Map(state.comments.filter(({ pin }) => pin).map(({ id }, index) => [id, index + 1]));

export const openNotes = ({ general, floating }: Model): Note[] => (floating ? [general, floating] : [general]);

const countWritten = (notes: Note[]) => notes.filter((note) => hasWords(note) && !note.edits).length;

/** How many comments a Submit in this tab would send. */
export const newCount = (model: Model) => model.state.comments.filter(isUnsent).length + countWritten(openNotes(model));

/** How many comments an approval would discard. */
export const discardCount = (model: Model) => newCount(model) + countWritten(model.aside) + model.state.otherNotes;

export const isReviewersTurn = (state: State) => state.reviewId !== '' && state.phase === 'reviewing';

export const looksUnchanged = ({ reply, after }: Comment) => reply?.status === 'done' && after?.changed === false;

/** The latest round's comments that there is news of. */
export const answered = (state: State) =>
  state.comments.filter(({ sentIn, reply, after }) => sentIn === state.round - 1 && (reply || after));

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
