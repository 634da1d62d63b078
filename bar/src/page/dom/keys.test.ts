import { expect, test } from 'vitest';
import { type Focus, judgeKey, keyName, type Press, type Verdict } from './keys';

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

test.each<[string, Focus, Verdict]>([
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
])('%s with the focus on %s: %s', (name, focus, verdict) => {
  expect(judgeKey(parseKey(name), focus)).toBe(verdict);
  expect(keyName(parseKey(name))).toBe(name);
});
