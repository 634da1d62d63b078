// The warnings to show to the reviewer before they approve.
import type { State } from '../../../protocol';
import { plural } from '../../model/review';
import { isOpenQuestion, lacksAfter, lastAgentReply, picturedBy, type Thread } from './thread';

export interface Concern {
  text: string;
  /** The first thread that it is about. A broken page has none. */
  thread?: Thread;
}

/** The agent said done, or said ready without replying, and there is no picture of the result. */
const isUnpicturedFix = (thread: Thread) =>
  !thread.resolved &&
  (lastAgentReply(thread)?.status ?? 'done') === 'done' &&
  picturedBy(thread.latest).some(lacksAfter);

export function concernsOf({ broken, agent }: State, threads: Thread[]): Concern[] {
  const concerns: Concern[] = broken ? [{ text: 'The page is broken.' }] : [];
  const questions = threads.filter(isOpenQuestion);
  if (questions.length > 0) {
    const text = `You have not answered ${plural(questions.length, 'question')} from ${agent}.`;
    concerns.push({ text, thread: questions[0] });
  }
  const fixes = threads.filter(isUnpicturedFix);
  if (fixes.length > 0) {
    const text = `${fixes.length === 1 ? '1 fix has' : `${fixes.length} fixes have`} no After picture.`;
    concerns.push({ text, thread: fixes[0] });
  }
  return concerns;
}
