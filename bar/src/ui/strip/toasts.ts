import { effect } from '@preact/signals-core';
import type { Core } from '../bar';
import * as icons from '../icons';
import type { Notice } from '../model/model';
import { bind, button, create, icon, iconButton } from './dom';

const SHOWN_MS = 10_000;
const LOST: Notice = {
  text: 'Gloss has lost its session. Your text stays here; run "gloss open" if this lasts.',
  warning: true,
};

/** Messages at the foot of the window, well away from Approve. They must show when no lazy script can be loaded. */
export function toasts(core: Core): HTMLElement {
  const { notice, lost } = core.model;
  const element = bind(create('div', 'toasts'), { role: 'alert' });
  const close = () => (notice.value = null);

  function toast({ text, warning, action }: Notice) {
    const box = create('div', 'toast surface hides-for-shot', create('p', 'prose', text));
    if (warning) box.prepend(create('span', 'amber', icon(icons.warning)));
    if (action) {
      const act = () => {
        close();
        action.run();
      };
      box.append(button(core, 'small', act, action.name));
    }
    if (!lost.value) box.append(iconButton(core, 'Dismiss', icons.close, close));
    return box;
  }

  effect(() => {
    const shown = lost.value ? LOST : notice.value;
    if (element.contains(core.host.root.activeElement)) core.focus('strip');
    element.replaceChildren(shown ? toast(shown) : '');
  });
  effect(() => {
    if (!notice.value) return;
    // While the session is lost, every other message would only say the same.
    if (lost.value) return void close();
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  });
  return element;
}
