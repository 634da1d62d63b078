// Questions about the review that more than one part of the bar asks.
import type { Comment, State } from '../../protocol';

export const isUnsent = (comment: Comment) => comment.sentIn === null;

export const findComment = (state: State, id: string | null | undefined) =>
  state.comments.find((comment) => comment.id === id);

export const isEditable = (state: State, id?: string) => findComment(state, id)?.sentIn === null;

/** Pins are numbered from 1 by their place among the review's pins. */
export const pinNumbers = (state: State) =>
  new Map(state.comments.filter(({ pin }) => pin).map(({ id }, index) => [id, index + 1]));

export const isReviewersTurn = (state: State) => state.reviewId !== '' && state.phase === 'reviewing';

export const looksUnchanged = ({ reply, after }: Comment) => reply?.status === 'done' && after?.changed === false;

/** The comments that Changes steps through: those of the answered round that have a reply or an after picture. */
export const changesToShow = ({ phase, round, comments }: State) =>
  comments.filter(({ sentIn, reply, after }) => phase === 'reviewing' && sentIn === round - 1 && (reply || after));

export const canRestore = ({ restorable, phase }: State) => restorable > 0 && phase !== 'approved';

/** The agent's own words in the status, if there are any. */
export const agentsMessage = ({ phase, message, summary }: State) =>
  phase === 'working' ? message : phase === 'reviewing' ? summary : null;

/** The status has nothing to say or offer. */
export const isIdle = (state: State) => !statusText(state) && !canRestore(state) && changesToShow(state).length === 0;

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const labelText = ({ machine, folder, branch, name }: State['label']) =>
  [machine, folder, branch, name].filter(Boolean).join(' · ');

export function statusText({ phase, round, agent, message, summary }: State): string {
  switch (phase) {
    case 'submitted':
      return `Sent round ${round - 1}, waiting for ${agent}`;
    case 'working':
      return message ? `${agent} is working: ${message}` : `${agent} is working`;
    case 'approved':
      return 'Approved';
    case 'reviewing':
      return summary ?? '';
  }
}
