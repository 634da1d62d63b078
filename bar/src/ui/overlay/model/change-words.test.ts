import { expect, test } from 'vitest';
import type { Change } from '../../../protocol';
import { changeWords } from './change-words';

test.each<[Change, string]>([
  [{ property: 'padding', from: '24px', to: '8px', of: 'the row' }, 'the row’s padding 24px → 8px'],
  [{ property: 'color', from: 'red', to: 'blue', more: 3 }, 'color red → blue and 3 more like it'],
  [{ property: 'text', from: 'Buy', to: 'Order' }, 'text “Buy” → “Order”'],
  [{ property: 'order', from: '4th', to: '2nd' }, 'moved from 4th to 2nd'],
  [{ property: 'order', from: '4th', to: '2nd', of: 'the row' }, 'the row moved from 4th to 2nd'],
  [{ property: 'display', from: 'flex', to: 'none' }, 'hidden'],
  [{ property: 'display', from: 'none', to: 'flex', of: 'the row' }, 'the row is shown'],
  [{ property: 'display', from: 'block', to: 'flex' }, 'display block → flex'],
])('%j reads "%s"', (change, expected) => {
  const { label, values, more } = changeWords(change);
  expect([label, values?.join(' → '), more].filter(Boolean).join(' ')).toBe(expected);
});
