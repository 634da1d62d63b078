import { shortcutOf } from '../../page/shortcuts';
import type { Command } from '../../page/surface';
import type { Core } from '../bar';
import { setSelecting } from './select';

const leaveBar = ({ root }: Core['host']) => (root.activeElement as HTMLElement | null)?.blur();

/** Closes the topmost open thing. If nothing is open, moves the focus out of the text box, or else out of the bar. */
function closeUppermost({ model, host, focus, overlay }: Core) {
  const { viewing, panel, floating, typing, selecting, hovered } = model;
  if (floating.value && (typing.value === 'floating' || !(viewing.value || panel.value)))
    void overlay().then(({ putAside }) => putAside());
  else if (viewing.value) viewing.value = null;
  else if (panel.value) panel.value = null;
  else if (selecting.value) selecting.value = false;
  else if (hovered.value) hovered.value = null;
  else if (typing.value) focus('strip');
  else leaveBar(host);
}

/** Does what a shortcut asks, whether it was pressed in the page or in the bar. */
export function runCommand(core: Core, command: Command): void {
  const { model, focus } = core;
  if (command === 'escape') closeUppermost(core);
  else if (command === 'toggleSelect') setSelecting(core, !model.selecting.value);
  else {
    model.folded.value = false;
    focus(model.phase.value === 'approved' ? 'strip' : 'general');
  }
}

/**
 * Handles the shortcuts that work everywhere in the bar, including its text boxes. Returns true if the key was one of
 * them.
 */
export function handleShortcut(core: Core, event: KeyboardEvent): boolean {
  const { model, focus } = core;
  const command = event.key === 'Escape' ? 'escape' : shortcutOf(event, !!model.typing.value);
  if (!command) return false;
  event.preventDefault();
  if (!event.repeat) runCommand(core, command);
  if (command !== 'toggleSelect') return true;
  if (model.selecting.value) {
    // Leave the text box, where arrow keys would move the caret instead of the aim.
    model.panel.value = null;
    focus('strip');
  } else if (!model.typing.value) leaveBar(core.host); // The next key is meant for the page.
  return true;
}

/** Handles the keys pressed in the bar outside its text boxes. */
export function listenForKeys(core: Core): void {
  const { model, host, surface } = core;
  /** The control that had the focus when an arrow key last moved the aim. */
  let aimedFrom: Element | null = null;

  function moveAim(event: KeyboardEvent) {
    const focused = host.root.activeElement;
    // Enter presses a button that the reviewer has tabbed to, and picks only after aiming.
    const pressing =
      event.key === 'Enter' && (event.repeat || (focused?.localName === 'button' && focused !== aimedFrom));
    const moved = model.selecting.value && !pressing && !focused?.closest('[role=dialog]') && surface.handleKey(event);
    aimedFrom = moved ? focused : null;
    if (moved) event.preventDefault();
  }

  host.on(host.layer, 'keydown', (event) => {
    if (model.typing.value || handleShortcut(core, event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== '?') return moveAim(event);
    event.preventDefault();
    model.folded.value = false;
    model.panel.value = model.panel.value === 'shortcuts' ? null : 'shortcuts';
  });
}
