// Which keys are the bar's.
import type { Command } from './surface';

const SHORTCUTS: Partial<Record<string, Command>> = { KeyS: 'toggleSelect', KeyG: 'focusBar' };

/** The command of an Alt+Shift shortcut. It goes by the key's place, since Option changes the character on a Mac. */
export const shortcutOf = (event: KeyboardEvent) =>
  event.altKey && event.shiftKey && !event.ctrlKey && !event.metaKey ? SHORTCUTS[event.code] : undefined;

export const isNavigationKey = (event: KeyboardEvent) =>
  /^(Arrow.*|Enter)$/.test(event.key) && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
