import type { Bar } from '../bar';
import type { Panel } from '../model';
import { button, type Child, h, iconButton, named } from './dom';

/** A button that opens and closes a panel. */
export function opener({ store, host }: Bar, name: Panel, ...children: Child[]): HTMLButtonElement {
  const toggle = () => store.set({ panel: store.now.panel === name ? null : name, viewing: null });
  const element = button(host, 'quiet', toggle, ...children);
  store.watch(['panel'], ({ panel }) => {
    element.ariaExpanded = `${panel === name}`;
  });
  return element;
}

/** Gives a function that shows a dialog and focuses `first`, or hides it and hands the focus back. */
export function revealer({ store, host }: Bar, dialog: HTMLElement, first = dialog): (open: boolean) => void {
  let cameFrom: Element | null = null;
  dialog.hidden = true;
  dialog.tabIndex = -1;
  return (open) => {
    if (dialog.hidden !== open) return;
    const focused = host.root.activeElement;
    dialog.hidden = !open;
    if (open) {
      cameFrom = focused;
      host.focus(first);
    } else if (dialog.contains(focused)) {
      if (cameFrom instanceof HTMLButtonElement && cameFrom.checkVisibility()) host.focus(cameFrom);
      else if (!store.now.floating) store.set({ focus: { on: 'strip' } });
    }
  };
}

/** A sheet under the strip, there while it is the model's panel. */
export function panel(bar: Bar, name: Panel, label: string, children: Child[], first?: HTMLElement): HTMLElement {
  const element = named(h('div', `panel surface solid ${name}`, ...children), 'dialog', label);
  const reveal = revealer(bar, element, first);
  bar.store.watch(['panel'], (model) => reveal(model.panel === name));
  return element;
}

/** A panel with a title, a way to close it, and a body that scrolls. */
export function titledPanel(bar: Bar, name: Panel, title: string, body: HTMLElement): HTMLElement {
  const close = iconButton(bar.host, 'Close', 'close', () => bar.store.set({ panel: null }));
  body.classList.add('scroll');
  body.tabIndex = 0;
  return panel(bar, name, title, [h('div', 'title', h('b', '', title), close), body], body);
}
