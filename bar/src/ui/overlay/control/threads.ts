import { batch, computed, signal } from '@preact/signals';
import type { Note } from '../../../protocol';
import type { Bar } from '../../bar';
import { isBlank, isEdit } from '../../model/note';
import { findComment, plural } from '../../model/review';
import { findThread, hasComment, isBeingAnswered, isDone, numberOf, type Thread, threadsOf } from '../model/thread';
import type { FloatingNote } from './floating-note';
import type { UndoStack } from './undo';

export type Threads = ReturnType<typeof createThreads>;

/** The review's threads, and what the reviewer can do with one. */
export function createThreads({ model, session, notes, warn }: Bar, floatingNote: FloatingNote, undo: UndoStack) {
  const { state, floating, aside, panel, viewing } = model;
  const all = computed(() => threadsOf(state.value.comments));
  const replyTo = computed(() => floating.value?.replyTo);
  const replyingTo = computed(() => findThread(all.value, replyTo.value));

  /** A reply is written under its thread while the thread is shown, and otherwise in the floating box. */
  const replyShownIn = computed(() => {
    const [thread, shown] = [replyingTo.value, viewing.value];
    if (!thread) return null;
    if (shown && 'comment' in shown && hasComment(thread, shown.comment)) return 'changes';
    return panel.value === 'list' ? 'list' : null;
  });
  let wasUnderThread = false;
  replyShownIn.subscribe((shownIn) => {
    const note = floating.value;
    if (wasUnderThread && !shownIn && note?.replyTo && isBlank(note)) floating.value = null;
    wasUnderThread = shownIn !== null;
  });

  const setResolved = (threads: Thread[], resolved: boolean) =>
    session.request('resolve', { comments: threads.map(({ id }) => id), resolved });

  return {
    all,
    /** The threads that "Resolve all done" resolves. */
    done: computed(() => {
      const notes = [...model.openNotes.value, ...aside.value];
      return all.value.filter((thread) => isDone(thread) && !isBeingAnswered(thread, notes));
    }),
    replyingTo,
    replyShownIn,
    /** Hides the markers until the next pick or page load. */
    markersHidden: signal(false),

    /** Opens a thread's reply box, with the given draft or any reply that was begun, even rounds ago. */
    reply(thread: Thread, draft?: Note) {
      const id = thread.lastSent?.id;
      if (!id) return;
      batch(() => {
        for (const note of [...aside.value, floating.value]) {
          if (note && !isEdit(state.value, note) && hasComment(thread, note.replyTo))
            notes.change(note.key, { replyTo: id });
        }
        floatingNote.open({ key: draft?.key, replyTo: id });
      });
    },
    putReplyAside: floatingNote.putAside,
    reopen: (thread: Thread) => void setResolved([thread], false).catch(warn),
    /** Resolves threads, and offers Undo. `remark` is added to its message. */
    resolve(threads: Thread[], remark = '') {
      const [first, second] = threads;
      if (!first) return;
      if (threads.some(({ id }) => id === replyingTo.value?.id)) floatingNote.putAside();
      const what = second ? plural(threads.length, 'comment') : `Comment ${numberOf(first.id)}`;
      void undo.perform({
        text: `${what} resolved. ${remark}`.trim(),
        apply: () => setResolved(threads, true),
        revert() {
          // Changes has moved on to another slide, so go back.
          if (viewing.value) viewing.value = { comment: first.id };
          return setResolved(threads, false);
        },
        isInEffect: (now) => threads.some(({ id }) => findComment(now, id)?.resolved),
      });
    },
  };
}
