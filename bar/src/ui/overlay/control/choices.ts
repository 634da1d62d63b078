import type { Bar } from '../../bar';
import { isBlank, shownWith } from '../../model/note';
import { choiceOf, noteChoosing, optionsOf } from '../model/options';
import { findThread, type Thread, threadsOf } from '../model/thread';
import type { Changes } from './changes';
import type { GuideControl } from './guide';
import type { UndoStack } from './undo';

export type Choices = ReturnType<typeof createChoices>;

/** What the reviewer can do with the agent's options. */
export function createChoices({ model, session, notes }: Bar, changes: Changes, guide: GuideControl, undo: UndoStack) {
  let queue: Promise<unknown> = Promise.resolve();

  /** Stores a thread's choice, and returns the previous choice. A reply that is being written is left in its box. */
  async function store(id: string, choice?: string) {
    const thread = findThread(threadsOf(model.state.value.comments), id);
    if (!thread || !optionsOf(thread)) throw new Error('Those options can no longer be picked.');
    const note = noteChoosing(thread, choice);
    if (!isBlank(note)) await session.request('save', { note });
    else if (note.edits) await session.request('delete', { comment: note.edits });
    // Update any open edit of the reply too, or saving that edit would restore the old choice.
    for (const edit of [...model.openNotes.value, ...model.aside.value]) {
      if (note.edits && edit.edits === note.edits) notes.change(edit.key, { shown: shownWith(edit, { choice }) });
    }
    return choiceOf(thread);
  }

  /** Runs one at a time, so that a second click edits the reply that the first click created. */
  function storeInTurn(id: string, choice?: string) {
    const stored = queue.then(() => store(id, choice));
    queue = stored.catch(() => {});
    return stored;
  }

  return {
    pick(thread: Thread, label: string) {
      if (choiceOf(thread) === label) return;
      let earlier: Promise<string | undefined>;
      void undo.perform({
        text: `Picked “${label}”.`,
        apply: () => (earlier = storeInTurn(thread.id, label)),
        revert: async () => storeInTurn(thread.id, await earlier),
        isInEffect(state) {
          const now = findThread(threadsOf(state.comments), thread.id);
          return Boolean(now && choiceOf(now) === label);
        },
      });
    },
    /** Navigates the tab to an option's address, and remembers the slide to return to. */
    tryOnPage({ id, lastSent }: Thread, option: string) {
      if (!lastSent) return;
      changes.rememberSlide(id);
      model.viewing.value = model.panel.value = null;
      guide.start({ comment: lastSent.id, option });
    },
  };
}
