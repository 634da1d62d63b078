import { expect, test } from 'vitest';
import { SelectorIndex, standalone } from './selectors';

test('an index knows its names, and which selectors depend on state', () => {
  const index = new SelectorIndex();
  expect(index.add('.menu:hover ul,#top')).toBe(true);
  expect(index.add('.menu:hover ul,#top')).toBe(false);
  expect([...index.names]).toEqual(['.menu', '#top']);
  expect([...index.stateDependent]).toEqual(['.menu:hover ul']);
});

test.each([
  ['& > b', ':is(.card) > b'],
  ['slot::slotted(img)', ':is(img)'],
  ['x-tabs::part(list)', '[part]'],
])('%s inside .card is rewritten as %s', (nested, alone) => {
  expect(standalone(nested, '.card')).toBe(alone);
});
