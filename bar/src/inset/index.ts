import type { Driver } from '../driver/driver';
import { onNewRoot } from '../intercept';

/** Pushes the page down. */
export function createInset(_driver: Driver): { set(pixels: number): void } {
  let inset = 0;
  let push: Animation | undefined;
  function apply() {
    push?.cancel();
    const frame = { marginTop: `${inset}px`, scrollPaddingTop: `${inset}px` };
    if (inset) push = document.documentElement?.animate(frame, { fill: 'forwards', composite: 'add' });
  }
  onNewRoot(apply);
  return {
    set(pixels) {
      inset = pixels;
      apply();
    },
  };
}
