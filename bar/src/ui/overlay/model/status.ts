// What the status has to show.
import type { State } from '../../../protocol';
import { canRestore, statusText } from '../../model/review';
import { isOpenQuestion, type Thread } from './thread';

export const openQuestions = ({ phase }: State, threads: Thread[]) =>
  phase === 'approved' ? [] : threads.filter(isOpenQuestion);

/** The agent's summary of the previous round, which live mode keeps while the agent has the next one. */
export const earlierSummary = ({ phase, round, summary }: State) =>
  summary && (phase === 'submitted' || phase === 'working') ? `Round ${round - 2}: ${summary}` : '';

/** The status has nothing to say or offer. A thread with an open question has a slide in Changes too. */
export const isIdle = (state: State, hasChanges: boolean) =>
  !statusText(state) && !state.broken && !canRestore(state) && !hasChanges;
