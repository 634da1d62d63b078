// The Select tool.
import { computed } from '@preact/signals-core';
import type { Core } from '../bar';

/** Turns Select on or off. Turning it on picks the words selected in the page, if there are any. */
export function setSelecting(core: Core, on: boolean): void {
  if (on && !core.model.selecting.value) void pickSelection(core);
  core.model.selecting.value = on;
}

/** Comments on the words selected in the page. False if there are none. */
export async function pickSelection({ surface, overlay }: Core): Promise<boolean> {
  const [{ pick }, words] = await Promise.all([overlay(), surface.pickSelection()]);
  if (words) pick(words);
  return words !== null;
}

/** Keeps the page and the session in step with `model.selecting`. */
export function syncSelectTool({ model, host, session, surface, intercept, overlay }: Core): void {
  const { selecting, phase } = model;

  function captureBeforeHover() {
    if (selecting.value && !document.hidden) session.request('captureBeforeHover', {}).catch(() => {}); // A pick takes its own.
  }

  selecting.subscribe((on) => {
    // Asked for ahead of the picker, so that the floating box is ready for the first key after a pick.
    if (on) void overlay();
    else model.aim.value = null;
    host.setSelecting(on);
    surface.setSelecting(on);
  });
  // A new phase may bring new code, with no reload.
  computed(() => selecting.value && phase.value).subscribe((selectingIn) => {
    if (selectingIn === 'approved') selecting.value = false;
    else captureBeforeHover();
  });
  intercept(['scrollend', 'load'], captureBeforeHover);
}
