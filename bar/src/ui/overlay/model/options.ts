// The options that the agent has offered in a thread, and the reviewer's choice among them.
import type { Comment, Note, Option } from '../../../protocol';
import { editOf, newNote, shownWith } from '../../model/note';
import { isUnsent } from '../../model/review';
import type { Thread } from './thread';

/** What can be picked now: the latest options in reply to the thread's last sent comment. */
export const optionsOf = ({ lastSent, resolved }: Thread): Option[] | undefined =>
  resolved ? undefined : lastSent?.replies?.findLast(({ options }) => options?.length)?.options;

/** The unsent reply that holds the reviewer's choice or, if there is no choice yet, the last unsent reply. */
export function choosingReply({ comments }: Thread): Comment | undefined {
  const unsent = comments.filter((comment) => isUnsent(comment) && comment.replyTo);
  return unsent.findLast(({ shown }) => shown?.choice) ?? unsent.at(-1);
}

export const choiceOf = (thread: Thread) => choosingReply(thread)?.shown?.choice;

/** Returns the note that sets or clears a thread's choice. It keeps the rest of the unsent reply. */
export function noteChoosing(thread: Thread, choice?: string): Note {
  const reply = choosingReply(thread);
  const note = reply ? editOf(reply) : newNote({ replyTo: thread.lastSent?.id });
  return { ...note, shown: shownWith(note, { choice }) };
}
