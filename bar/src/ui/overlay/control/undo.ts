import { signal } from '@preact/signals';

/** Something that the reviewer threw away, and can have back. */
export interface Undoable {
  /** What happened, as a sentence. */
  text: string;
  undo(): unknown;
}

export type UndoStack = ReturnType<typeof createUndoStack>;

/** What Undo would bring back, latest last. */
export function createUndoStack(warn: (reason: unknown) => void) {
  const entries = signal<Undoable[]>([]);
  return {
    entries,
    push(entry: Undoable) {
      entries.value = [...entries.value, entry];
    },
    /** An entry whose undoing fails is not offered again, or it would stand in the way of those under it. */
    async undoLatest() {
      const latest = entries.value.at(-1);
      entries.value = entries.value.slice(0, -1);
      try {
        await latest?.undo();
      } catch (reason) {
        warn(reason);
      }
    },
    clear() {
      entries.value = [];
    },
  };
}
