// Queries on the review that several parts of the bar share.
import type { Comment, State } from '../../protocol';

export const isUnsent = (comment: Comment) => comment.sentIn === null;

export const findComment = (state: State, id: string | null | undefined) =>
  state.comments.find((comment) => comment.id === id);

export const isEditable = (state: State, id?: string) => findComment(state, id)?.sentIn === null;

export const isReviewersTurn = (state: State) => state.reviewId !== '' && state.phase === 'reviewing';

export const isLive = ({ live, phase }: State) => Boolean(live) && phase !== 'approved';

/** Whether to show the listening indicator: no agent has the round, and the review is not over. */
export const needsListener = (state: State) =>
  isReviewersTurn(state) || (state.phase === 'submitted' && !state.delivered);

export const listeningText = ({ listening, agent }: State) => `${listening ? agent : 'No agent'} is listening`;

export const canRestore = ({ restorable, phase }: State) => restorable > 0 && phase !== 'approved';

/** The agent's own words in the status, if there are any. */
export const agentsMessage = ({ phase, message, summary }: State) =>
  phase === 'working' ? message : phase === 'reviewing' ? summary : null;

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
