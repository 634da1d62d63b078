import { intercept } from '../../intercept';
import type { Surface } from '../../page/surface';
import type { Bar } from '../bar';

const isChord = (event: KeyboardEvent, code: string) =>
  event.code === code && event.altKey && event.shiftKey && !event.ctrlKey && !event.metaKey;

/** Closes whatever is uppermost, as Escape does. */
export function dismiss({ store, notes }: Bar): void {
  const { viewing, panel, floating, typing, hovered, selecting } = store.now;
  if (viewing) store.set({ viewing: null });
  else if (floating && (typing === 'floating' || !panel)) notes.putAside();
  else if (panel) store.set({ panel: null });
  else if (selecting) store.set({ selecting: false });
  else if (hovered) store.set({ hovered: null });
}

export function focusBar({ store }: Bar): void {
  store.set({ folded: false, focus: { on: store.now.state.phase === 'approved' ? 'strip' : 'general' } });
}

/** Acts on the keys that mean the same all over the bar, its text boxes included. True if it was one of them. */
export function handleShortcut(bar: Bar, event: KeyboardEvent): boolean {
  const { store, pins } = bar;
  if (event.key === 'Escape') {
    dismiss(bar);
  } else if (isChord(event, 'KeyS')) {
    pins.select(!store.now.selecting);
    // Out of the text box, where arrow keys would move the caret and not the aim.
    if (store.now.selecting) store.set({ panel: null, focus: { on: 'strip' } });
  } else if (isChord(event, 'KeyG')) {
    focusBar(bar);
  } else {
    return false;
  }
  event.preventDefault();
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
    const steered = store.now.selecting && !pressing && !focused?.closest('[role=dialog]') && surface.steer(event);
    steeredFrom = steered ? focused : null;
    if (steered) event.preventDefault();
  }

  host.on(host.layer, 'keydown', (event) => {
    if (store.now.typing || handleShortcut(bar, event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== '?') return steer(event);
    event.preventDefault();
    store.set({ folded: false, panel: store.now.panel === 'shortcuts' ? null : 'shortcuts' });
  });

  intercept(['keydown'], (event) => {
    if (!event.isTrusted || host.owns(event.target) || !isChord(event, 'KeyG')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    focusBar(bar);
  });
}
