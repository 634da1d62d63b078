import { expect, test } from 'vitest';
import { cut, hash, isEditedName, likeness, oneLine, wordOverlap } from './text';
import { LIKENESS } from './weights';

test('text is put on one line, and cut between characters', () => {
  expect(oneLine(' Total\n\t$4 ')).toBe('Total $4');
  expect(cut('a😀😀b', 2)).toBe('a😀');
  expect(cut('short', 80)).toBe('short');
});

test('the hash is FNV-1a, as in stored pins', () => {
  expect(hash('foobar')).toBe((0xbf9cf968 % 36 ** 5).toString(36));
});

test('texts are the more alike the less was edited', () => {
  expect(likeness('Total $43', 'Total $43')).toBe(1);
  expect(likeness('Total $43', 'TOTAL $7')).toBe(LIKENESS.otherFigures);
  expect(likeness('Free shiping today', 'Free shipping today')).toBeGreaterThan(LIKENESS.slightlyEdited);
  expect(likeness('Free shipping', 'Your basket')).toBeLessThan(LIKENESS.reworded);
});

test.each([
  ['Pears', 'Ripe pears', 1],
  ['洋梨', '完熟洋梨', 1],
  ['Oak lamp', 'Wool lamp', 0.5],
  ['Order 1042', 'Order 1043', 0.5],
  ['Add', 'Add this item to your basket', 0],
])('the words of %s and %s overlap by %d', (a, b, overlap) => {
  expect(wordOverlap(a, b)).toBe(overlap);
});

test.each([
  ['Calender', 'Calendar', 0, true],
  ['Guage', 'Gauge', 0, true],
  ['Pears', 'Ripe pears', 0, true],
  ['Copyright 2019', 'Copyright 2020', 0, true],
  ['Order 1042', 'Order 1043', 0.5, false],
  ['Phone', 'Phone case', 1, false],
  ['1042', '1043', 0, false],
  ['Maria', 'Mario', 0, false],
  ['Oak lamp', 'Wool lamp', 0, false],
])('%s is edited to %s, among names %d alike: %s', (was, now, maxSimilarity, edited) => {
  expect(isEditedName(was, now, maxSimilarity)).toBe(edited);
});
