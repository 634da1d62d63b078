import type { Core } from '../bar';
import * as icons from '../icons';
import { bind, button, icon } from './dom';

/** The button that stands in for the strip while it is folded. */
export function corner(core: Core): HTMLElement {
  const { folded, selecting } = core.model;
  const element = button(core, 'corner hides-for-shot', () => {
    folded.value = false;
    core.focus('strip');
  });
  selecting.subscribe((on) => element.replaceChildren(icon(on ? icons.crosshair : icons.comment)));
  const name = 'Unfold the bar';
  return bind(element, { ariaLabel: name, title: name, hidden: () => !folded.value });
}
