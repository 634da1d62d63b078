import type { Bar } from '../bar';
import { button } from './dom';
import { icon } from './icons';

/** All that is left of the strip while it is folded. */
export function corner({ store, host }: Bar): HTMLElement {
  const element = button(host, 'corner shy', () => store.set({ folded: false, focus: { on: 'strip' } }));
  element.ariaLabel = element.title = 'Unfold the bar';
  store.watch(['folded', 'selecting'], ({ folded, selecting }) => {
    element.hidden = !folded;
    if (folded) element.replaceChildren(icon(selecting ? 'crosshair' : 'comment'));
  });
  store.watch(['focus'], ({ focus, folded }) => focus?.on === 'strip' && folded && host.focus(element));
  return element;
}
