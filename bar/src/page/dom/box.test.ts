import { expect, test } from 'vitest';
import { between, centre, contains, encloses, intersect } from './box';

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });

test('a drag in any direction spans the same box', () => {
  expect(between({ x: 30, y: 5 }, { x: 10, y: 25 })).toEqual(box(10, 5, 20, 20));
  expect(between({ x: 10, y: 25 }, { x: 30, y: 5 })).toEqual(box(10, 5, 20, 20));
});

test('a box contains its centre and edges, and with slack what is just outside', () => {
  const square = box(10, 10, 10, 10);
  expect(contains(square, centre(square))).toBe(true);
  expect(contains(square, { x: 20, y: 10 })).toBe(true);
  expect(contains(square, { x: 22, y: 10 })).toBe(false);
  expect(contains(square, { x: 22, y: 10 }, 2)).toBe(true);
});

test('a box encloses another only if both corners are in it', () => {
  expect(encloses(box(0, 0, 10, 10), box(2, 2, 8, 8))).toBe(true);
  expect(encloses(box(0, 0, 10, 10), box(2, 2, 9, 8))).toBe(false);
});

test.each([
  ['an overlap', box(5, 5, 10, 10), box(5, 5, 5, 5)],
  ['nothing of a box that only touches', box(10, 0, 5, 5), null],
  ['nothing of a box outside', box(20, 20, 5, 5), null],
  ['a line with no height', box(2, 2, 20, 0), box(2, 2, 8, 0)],
])('a clip leaves %s', (_, clipped, left) => {
  expect(intersect(clipped, box(0, 0, 10, 10))).toEqual(left);
});
