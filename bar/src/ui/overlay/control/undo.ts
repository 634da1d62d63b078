import { computed, signal } from '@preact/signals';
import type { State } from '../../../protocol';
import type { Core } from '../../bar';

/** An action that removes something, with the way to undo it. */
export interface Undoable {
  /** What happened, as a sentence. */
  text: string;
  apply(): unknown;
  revert(): unknown;
  /** Returns false once something other than Undo has reverted the action. */
  isInEffect?(state: State): boolean;
}

export type UndoStack = ReturnType<typeof createUndoStack>;

/** Every undoable action is performed here, so that Undo always means the reviewer's latest one. */
export function createUndoStack({ model, warn }: Pick<Core, 'model' | 'warn'>) {
  /** Latest last. */
  const entries = signal<Undoable[]>([]);
  const applied = new WeakSet<Undoable>();

  function remove(isStale: (entry: Undoable) => boolean) {
    if (entries.value.some(isStale)) entries.value = entries.value.filter((entry) => !isStale(entry));
  }
  const clear = () => remove(() => true);

  model.state.subscribe((state) => remove((entry) => applied.has(entry) && entry.isInEffect?.(state) === false));
  // The next review uses the same ids for other comments.
  computed(() => model.state.value.reviewId).subscribe(clear);

  return {
    entries,
    /** Undo is offered before the session has answered. Requests keep their order, so it can be pressed at once. */
    async perform(entry: Undoable) {
      entries.value = [...entries.value, entry];
      try {
        await entry.apply();
        applied.add(entry);
      } catch (reason) {
        remove((other) => other === entry);
        warn(reason);
      }
    },
    /** An entry is removed even if undoing it fails, or it would block the earlier entries. */
    async undoLatest() {
      const latest = entries.value.at(-1);
      remove((entry) => entry === latest);
      try {
        await latest?.revert();
      } catch (reason) {
        warn(reason);
      }
    },
    clear,
  };
}
