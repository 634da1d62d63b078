import { computed, effect } from '@preact/signals-core';
import type { Bar } from '../bar';
import * as icons from '../icons';
import { bind, button, create, icon, iconButton } from './dom';

const SHOWN_MS = 10_000;
const LOST = 'Gloss has lost its session. If this lasts, ';

/** Messages at the foot of the window, well away from Approve. These must show when no lazy script can be loaded. */
export function toasts(bar: Bar, overlayToasts: HTMLElement): HTMLElement {
  const { notice, lost, unsavedText, copyLabel } = bar.model;
  const own = create('div', 'contents');
  const close = () => (notice.value = null);
  const hasText = computed(() => unsavedText.value !== '');
  const warningSign = () => create('span', 'amber', icon(icons.warning));
  const toast = (sign: Node | string, text: string, ...buttons: Node[]) =>
    create('div', 'toast surface hides-for-shot', sign, create('p', 'prose', text), ...buttons);

  const copy = bind(button(bar, 'small', bar.notes.copy), { textContent: () => copyLabel.value });
  const lostToast = () =>
    hasText.value
      ? toast(warningSign(), `${LOST}copy your text, then run "gloss open".`, copy)
      : toast(warningSign(), `${LOST}run "gloss open".`);

  effect(() => {
    const shown = notice.value;
    if (own.contains(bar.host.root.activeElement)) bar.focus('strip');
    own.replaceChildren(
      lost.value
        ? lostToast()
        : shown
          ? toast(shown.warning ? warningSign() : '', shown.text, iconButton(bar, 'Dismiss', icons.close, close))
          : '',
    );
  });
  effect(() => {
    if (!notice.value) return;
    // While the session is lost, hide other messages, because they would only report the same problem.
    if (lost.value) return void close();
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  });
  return bind(create('div', 'toasts', own, overlayToasts), { role: 'alert' });
}
