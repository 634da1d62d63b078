import { shortcutOf } from '../../page/shortcuts';
import type { Command, Surface } from '../../page/surface';
import type { Bar } from '../bar';

/** Closes whatever is uppermost or, with nothing open, steps out: of the box, and then of the bar. */
function dismiss({ store, host, notes }: Bar) {
  const { viewing, panel, floating, typing, selecting, hovered } = store.now;
  if (viewing) store.set({ viewing: null });
  else if (floating && (typing === 'floating' || !panel)) notes.putAside();
  else if (panel) store.set({ panel: null });
  else if (selecting) store.set({ selecting: false });
  else if (hovered) store.set({ hovered: null });
  else if (typing) store.set({ focus: { on: 'strip' } });
  else (host.root.activeElement as HTMLElement | null)?.blur();
}

/** Does what a shortcut asks, whether it was pressed in the page or in the bar. */
export function obey(bar: Bar, command: Command): void {
  const { store, pins } = bar;
  if (command === 'escape') dismiss(bar);
  else if (command === 'toggleSelect') pins.select(!store.now.selecting);
  else store.set({ folded: false, focus: { on: store.now.state.phase === 'approved' ? 'strip' : 'general' } });
}

/** Acts on the keys that mean the same all over the bar, its text boxes included. True if it was one of them. */
export function handleShortcut(bar: Bar, event: KeyboardEvent): boolean {
  const { store } = bar;
  const command = event.key === 'Escape' ? 'escape' : shortcutOf(event);
  if (!command) return false;
  event.preventDefault();
  if (!event.repeat) obey(bar, command);
  // Out of the text box, where arrow keys would move the caret and not the aim.
  if (command === 'toggleSelect' && store.now.selecting) store.set({ panel: null, focus: { on: 'strip' } });
  return true;
}

export function listenForKeys(bar: Bar, surface: Surface): void {
  const { store, host } = bar;
  /** The control that had the focus when an arrow key last moved the aim. */
  let steeredFrom: Element | null = null;

  function steer(event: KeyboardEvent) {
    const focused = host.root.activeElement;
    // Enter presses a button that the reviewer has tabbed to, and picks only after aiming.
    const pressing =
      event.key === 'Enter' && (event.repeat || (focused?.localName === 'button' && focused !== steeredFrom));
    const steered = store.now.selecting && !pressing && !focused?.closest('[role=dialog]') && surface.handleKey(event);
    steeredFrom = steered ? focused : null;
    if (steered) event.preventDefault();
  }

  host.on(host.layer, 'keydown', (event) => {
    if (store.now.typing || handleShortcut(bar, event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== '?') return steer(event);
    event.preventDefault();
    store.set({ folded: false, panel: store.now.panel === 'shortcuts' ? null : 'shortcuts' });
  });
}
