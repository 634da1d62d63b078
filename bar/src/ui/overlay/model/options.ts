// The options that the agent has offered in a thread, and the reviewer's choice among them.
import type { Comment, Note, Option } from '../../../protocol';
import { editOf, newNote, shownWith } from '../../model/note';
import { isUnsent } from '../../model/review';
import type { Thread } from './thread';

/** What can be picked now: the latest options in reply to the thread's last sent comment. */
export const optionsOf = ({ lastSent, resolved }: Thread): Option[] | undefined =>
  resolved ? undefined : lastSent?.replies?.findLast(({ options }) => options?.length)?.options;

/** The unsent reply that holds the reviewer's choice or, if none does, the one that would take it. */
export function choosingReply({ comments }: Thread): Comment | undefined {
  const unsent = comments.filter((comment) => isUnsent(comment) && comment.replyTo);
  return unsent.findLast(({ shown }) => shown?.choice) ?? unsent.at(-1);
}

export const choiceOf = (thread: Thread) => choosingReply(thread)?.shown?.choice;

/** The note that gives a thread this choice, or none. It keeps whatever else the unsent reply has. */
export function noteChoosing(thread: Thread, choice?: string): Note {
  const reply = choosingReply(thread);
  const note = reply ? editOf(reply) : newNote({ replyTo: thread.lastSent?.id });
  return { ...note, shown: shownWith(note, { choice }) };
}
