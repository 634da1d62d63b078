// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import type { Tree } from './tree';
import { elementsWithin } from './within';

const tree = { shadow: () => null, children: () => [], owns: () => false } as unknown as Tree;

/** A list of 4,000 rows, each 10 pixels high, of which a filter shows some. */
function filteredList(isShown: (index: number) => boolean) {
  const list = document.createElement('ul');
  const shown: Element[] = [];
  for (let index = 0; index < 4000; index++) {
    const row = list.appendChild(document.createElement('li'));
    const box = isShown(index) ? new DOMRect(0, 10 * (shown.push(row) - 1), 100, 10) : new DOMRect();
    Object.assign(row, { getBoundingClientRect: () => box, checkVisibility: () => isShown(index) });
  }
  return { list, shown };
}

test.each([
  ['every row', () => true],
  ['the first rows', (index: number) => index < 100],
  ['the last rows', (index: number) => index > 3000],
  ['one row in a hundred', (index: number) => index % 100 === 50],
])('finds the rows in an area of a long list that shows %s', (_, isShown) => {
  const { list, shown } = filteredList(isShown);
  const found = elementsWithin(tree, list, { x: 0, y: 205, width: 100, height: 90 }, 100);
  expect(found.slice(1).map((row) => shown.indexOf(row))).toEqual([20, 21, 22, 23, 24, 25, 26, 27, 28, 29]);
});
