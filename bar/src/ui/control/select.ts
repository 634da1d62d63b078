// The Select tool.
import { effect } from '@preact/signals-core';
import { PHONE_WIDTH } from '../../protocol';
import type { Core } from '../bar';

/** Turns Select on or off. Turning it on picks the words selected in the page, if there are any. */
export function setSelecting(core: Core, on: boolean): void {
  const { selecting, typing, width } = core.model;
  if (on && !selecting.value) void pickSelection(core);
  // On a phone the general box covers the top of the page for as long as it has the focus.
  if (on && typing.value === 'general' && width.value <= PHONE_WIDTH) core.focus('strip');
  selecting.value = on;
}

/** Comments on the words selected in the page. False if there are none. */
export async function pickSelection({ surface, overlay }: Core): Promise<boolean> {
  const [{ pick }, words] = await Promise.all([overlay(), surface.pickSelection()]);
  if (words) pick(words);
  return words !== null;
}

/** Keeps the page in sync with `model.selecting`. */
export function syncSelectTool({ model, host, surface, overlay }: Core): void {
  const { selecting, phase } = model;

  selecting.subscribe((on) => {
    // Load the overlay before the picker, so that the floating box is ready for the first key after a pick.
    if (on) void overlay();
    else model.aim.value = null;
    host.setSelecting(on);
    surface.setSelecting(on);
  });
  effect(() => {
    if (selecting.value && phase.value === 'approved') selecting.value = false;
  });
}
