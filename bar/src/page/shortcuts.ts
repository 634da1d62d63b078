// The bar's keyboard shortcuts.
import type { Command } from './surface';

const SHORTCUTS: Partial<Record<string, Command>> = { KeyS: 'toggleSelect', KeyG: 'focusBar' };

export const isMac = () => navigator.platform.startsWith('Mac');

/**
 * Returns the command for an Alt+Shift shortcut. It uses the physical key, because Option changes the character on a
 * Mac. If that character is a letter, such as Polish Ś, a text field gets the letter, and the shortcut needs Cmd too.
 */
export function shortcutOf(event: KeyboardEvent, inTextField?: boolean) {
  const other = event.metaKey ? !isMac() : inTextField && isMac() && /^(?![A-Z])\p{L}$|^Dead$/u.test(event.key);
  return event.altKey && event.shiftKey && !event.ctrlKey && !other ? SHORTCUTS[event.code] : undefined;
}

export const isNavigationKey = (event: KeyboardEvent) =>
  /^(Arrow.*|Enter)$/.test(event.key) && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
