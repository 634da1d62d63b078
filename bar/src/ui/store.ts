/** State that is replaced, never mutated, and tells those who watch the fields that changed. */
export interface Store<T> {
  readonly now: Readonly<T>;
  set(patch: Partial<T>): void;
  /** Calls `listener` now, and after any of `fields` changes: once for a burst of changes, before the next frame. */
  watch(fields: readonly (keyof T)[], listener: (now: Readonly<T>) => void): void;
  /** Runs `build`, and only then first calls the listeners that it adds. */
  together(build: () => void): void;
}

export function createStore<T extends object>(initial: T): Store<T> {
  const watchers: { fields: readonly (keyof T)[]; listener: (now: T) => void }[] = [];
  let now = initial;
  let told = initial;
  let building = false;

  function tell() {
    const [before, after] = [told, now];
    told = now;
    // A copy, because one that is added meanwhile has just been called.
    for (const { fields, listener } of [...watchers]) {
      if (fields.some((field) => before[field] !== after[field])) listener(now);
    }
  }

  return {
    get now() {
      return now;
    },
    set(patch) {
      // A microtask, because timers and animation frames never fire in a sandboxed document.
      if (now === told) queueMicrotask(tell);
      now = { ...now, ...patch };
    },
    watch(fields, listener) {
      watchers.push({ fields, listener });
      if (!building) listener(now);
    },
    together(build) {
      const first = watchers.length;
      building = true;
      build();
      building = false;
      for (const { listener } of watchers.slice(first)) listener(now);
    },
  };
}
