// Which keys are the bar's.
import type { Command } from './surface';

const SHORTCUTS: Partial<Record<string, Command>> = { KeyS: 'toggleSelect', KeyG: 'focusBar' };

export const isMac = () => navigator.platform.startsWith('Mac');

/**
 * The command of an Alt+Shift shortcut. It goes by the key's place, since Option changes the character on a Mac.
 * Where that is a letter, such as Polish Ś, a text field gets it, and adding Cmd gives the shortcut.
 */
export function shortcutOf(event: KeyboardEvent, inTextField?: boolean) {
  const other = event.metaKey ? !isMac() : inTextField && isMac() && /^(?![A-Z])\p{L}$|^Dead$/u.test(event.key);
  return event.altKey && event.shiftKey && !event.ctrlKey && !other ? SHORTCUTS[event.code] : undefined;
}

export const isNavigationKey = (event: KeyboardEvent) =>
  /^(Arrow.*|Enter)$/.test(event.key) && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
