import { batch, computed, signal } from '@preact/signals';
import type { Bar } from '../../bar';
import { isBlank } from '../../model/note';
import { plural } from '../../model/review';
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

  /** A reply is written under its thread while that is on show, and otherwise in the floating box. */
  const replyPlace = computed(() => {
    const [thread, shown] = [replyingTo.value, viewing.value];
    if (!thread) return null;
    if (shown && 'comment' in shown && hasComment(thread, shown.comment)) return 'changes';
    return panel.value === 'list' ? 'list' : null;
  });
  let wasUnderThread = false;
  replyPlace.subscribe((place) => {
    const note = floating.value;
    if (wasUnderThread && !place && note?.replyTo && isBlank(note)) floating.value = null;
    wasUnderThread = place !== null;
  });

  function setResolved(threads: Thread[], resolved: boolean) {
    if (threads.some(({ id }) => id === replyingTo.value?.id)) floatingNote.putAside();
    return session.request('resolve', { comments: threads.map(({ id }) => id), resolved });
  }

  return {
    all,
    /** Those that "Resolve all done" resolves. */
    done: computed(() => {
      const notes = [...model.openNotes.value, ...aside.value];
      return all.value.filter((thread) => isDone(thread) && !isBeingAnswered(thread, notes));
    }),
    replyingTo,
    replyPlace,
    /** Lasts until the next pick or page load. */
    markersHidden: signal(false),

    /** Opens a thread's reply box, with any reply that was begun, though it be rounds ago. */
    reply(thread: Thread) {
      const id = thread.lastSent?.id;
      if (!id) return;
      batch(() => {
        for (const note of [...aside.value, floating.value]) {
          if (note && hasComment(thread, note.replyTo)) notes.change(note.key, { replyTo: id });
        }
        floatingNote.open({ replyTo: id });
      });
    },
    putReplyAside: floatingNote.putAside,
    setResolved: (thread: Thread, resolved: boolean) => void setResolved([thread], resolved).catch(warn),
    /** Resolves threads that then go out of sight, and so offers Undo. */
    resolveWithUndo(threads: Thread[], remark = '') {
      const [first, second] = threads;
      const what = first && !second ? `Comment ${numberOf(first.id)}` : plural(threads.length, 'comment');
      const offerUndo = () =>
        undo.push({ text: `${what} resolved. ${remark}`.trim(), undo: () => setResolved(threads, false) });
      setResolved(threads, true).then(offerUndo, warn);
    },
  };
}
