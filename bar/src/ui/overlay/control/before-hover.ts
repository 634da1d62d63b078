// Requests a screenshot before a pick, while the element to be picked does not have its hover style yet.
import { computed, type ReadonlySignal } from '@preact/signals';
import type { Core } from '../../bar';

/**
 * `marks` holds the markers and outlines, which are hidden so that they are not mistaken for page content. For the same
 * reason, the screenshot waits until any preview ends.
 */
export function captureBeforeHover(
  { model, session, intercept }: Core,
  marks: HTMLElement,
  previewing: ReadonlySignal<boolean>,
): void {
  const { selecting, phase } = model;
  let [due, busy] = [false, false];

  async function capture() {
    due = true;
    if (busy) return; // A page that scrolls itself must not pile up captures.
    busy = true;
    while (due && selecting.peek() && !previewing.peek() && !document.hidden) {
      due = false;
      marks.classList.add('before-hover');
      await session.request('captureBeforeHover', {}).catch(() => {}); // A pick takes its own screenshot anyway.
      marks.classList.remove('before-hover');
    }
    busy = false;
  }

  // Capture again when the phase changes, because the code may have changed without a reload.
  computed(() => selecting.value && !previewing.value && phase.value).subscribe(capture);
  intercept(['scrollend', 'load'], capture);
}
