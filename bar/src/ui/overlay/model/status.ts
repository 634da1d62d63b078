// What the status has to show.
import type { State } from '../../../protocol';
import { canRestore, statusText } from '../../model/review';
import { awaitsJudgement, isOpenQuestion, type Thread } from './thread';

export const openQuestions = ({ phase }: State, threads: Thread[]) =>
  phase === 'approved' ? [] : threads.filter(isOpenQuestion);

/** The status has nothing to say or offer. A thread with an open question awaits judgement too. */
export const isIdle = (state: State, threads: Thread[]) =>
  !statusText(state) &&
  !state.broken &&
  !canRestore(state) &&
  !threads.some((thread) => awaitsJudgement(state, thread));
