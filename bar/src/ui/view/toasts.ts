import type { Bar } from '../bar';
import type { Notice } from '../model';
import { button, fill, h, iconButton } from './dom';
import { icon } from './icons';

const LINGER_MS = 10_000;
const LOST = 'Gloss has lost its session. Your text stays here; run "gloss open" if this lasts.';

/** Messages at the foot of the window, well away from Approve. */
export function toasts({ store, host }: Bar): HTMLElement {
  const element = h('div', 'toasts');
  element.role = 'alert';
  const close = () => store.set({ notice: null });
  let timer: number | undefined;

  function toast({ text, warning, action }: Notice, closable: boolean) {
    const act = () => {
      close();
      action?.run();
    };
    return h(
      'div',
      'toast surface shy',
      warning && h('span', 'amber', icon('warning')),
      h('p', 'prose', text),
      action && button(host, 'small', act, action.name),
      closable && iconButton(host, 'Dismiss', 'close', close),
    );
  }

  store.watch(['notice', 'lost'], ({ notice, lost }) => {
    if (element.contains(host.root.activeElement)) store.set({ focus: { on: 'strip' } });
    fill(element, lost ? toast({ text: LOST, warning: true }, false) : notice && toast(notice, true));
    clearTimeout(timer);
    // While the session is lost, every other message would only say the same.
    if (notice && lost) close();
    else if (notice) timer = setTimeout(close, LINGER_MS);
  });
  return element;
}
