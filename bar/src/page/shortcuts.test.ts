import { expect, test } from 'vitest';
import { isNavigationKey, shortcutOf } from './shortcuts';

const press = (init: KeyboardEventInit) => init as KeyboardEvent;

test('a shortcut uses the physical key, and needs exactly Alt and Shift', () => {
  const altShift = { altKey: true, shiftKey: true };
  expect(shortcutOf(press({ ...altShift, code: 'KeyS', key: 'Í' }))).toBe('toggleSelect');
  expect(shortcutOf(press({ ...altShift, code: 'KeyG' }))).toBe('focusBar');
  expect(shortcutOf(press({ ...altShift, code: 'KeyS', ctrlKey: true }))).toBeUndefined();
  expect(shortcutOf(press({ altKey: true, code: 'KeyS' }))).toBeUndefined();
});

test('only bare arrows and Enter move the aim', () => {
  const keys = [{ key: 'ArrowUp' }, { key: 'Enter' }, { key: 'ArrowLeft', altKey: true }, { key: 'Tab' }];
  expect(keys.map((key) => isNavigationKey(press(key)))).toEqual([true, true, false, false]);
});
