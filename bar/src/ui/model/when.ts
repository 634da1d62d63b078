import type { ReadonlySignal } from '@preact/signals-core';

/** Resolves as soon as `flag` is false. */
export async function whenFalse(flag: ReadonlySignal<boolean>): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = flag.subscribe((value) => value || resolve());
  await promise;
  stop();
}
