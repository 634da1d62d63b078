import { expect, test } from 'vitest';
import { classifyKey, type Focus, type KeyKind, keyName, type Press } from './keys';

function parseKey(name: string): Press {
  const key = name.replace(/^(\w+\+)+(?=.)/, '');
  const held = (modifier: string) => name.includes(`${modifier}+`);
  return {
    key: key === 'Space' ? ' ' : key,
    ctrlKey: held('Control'),
    metaKey: held('Meta'),
    altKey: held('Alt'),
    shiftKey: held('Shift'),
  };
}

test.each<[string, Focus, KeyKind]>([
  ['Enter', 'line', 'step'],
  ['Enter', 'lines', 'ifHandled'],
  ['Escape', 'lines', 'step'],
  ['Shift+Tab', 'choice', 'step'],
  ['ArrowDown', 'other', 'step'],
  ['ArrowDown', 'nothing', 'ifHandled'],
  ['ArrowDown', 'choice', 'no'],
  ['ArrowLeft', 'line', 'no'],
  ['Space', 'button', 'no'],
  ['Space', 'other', 'step'],
  ['a', 'line', 'no'],
  ['Alt+å', 'line', 'no'],
  ['Control+Alt+@', 'line', 'no'],
  ['?', 'nothing', 'character'],
  ['Control+k', 'line', 'step'],
  ['Control+v', 'line', 'no'],
  ['Control+r', 'nothing', 'ifHandled'],
  ['Control++', 'nothing', 'ifHandled'],
  ['F5', 'nothing', 'ifHandled'],
  ['CapsLock', 'nothing', 'no'],
])('%s with the focus on %s: %s', (name, focus, kind) => {
  expect(classifyKey(parseKey(name), focus)).toBe(kind);
  expect(keyName(parseKey(name))).toBe(name);
});
