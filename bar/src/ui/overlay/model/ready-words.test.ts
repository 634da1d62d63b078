import { expect, test } from 'vitest';
import type { Label } from '../../../protocol';
import { readyWords } from './ready-words';

const label = (folder: string, branch = ''): Label => ({ folder, branch, name: '', hue: 0 });

test.each([
  [label('shop'), 0, 'shop is ready'],
  [label('shop', 'main'), 2, 'shop +2 ready: shop · main'],
  [label('app', 'cart'), 0, 'cart is ready: app · cart'],
])('the name for %o and %i more starts with the visible words', (other, more, wanted) => {
  const { who, ending, name } = readyWords(other, label('app', 'main'), more);
  expect([name, name.startsWith(`${who} ${ending}`)]).toEqual([wanted, true]);
});
