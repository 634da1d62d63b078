import { expect, test } from 'vitest';
import { MAX_STROKE_POINTS } from '../../../protocol';
import { arrowStroke, type Point, penStroke } from './strokes';

const xsOf = (stroke: number[]) => stroke.filter((_, at) => at % 2 === 0);

test('a long scribble stays within the limit, and still reaches both of its ends', () => {
  const points = Array.from({ length: 5000 }, (_, at): Point => [2 * at, 3000 + 2000 * Math.sin(at / 40)]);
  const stroke = penStroke(points, 10);
  expect(stroke.length).toBeLessThanOrEqual(2 * MAX_STROKE_POINTS);
  expect(stroke.every(Number.isInteger)).toBe(true);
  expect(Math.min(...xsOf(stroke))).toBeLessThan(100);
  expect(Math.max(...xsOf(stroke))).toBeGreaterThan(9900);
});

test('a click of the pen makes a dot', () => {
  const xs = xsOf(penStroke([[500, 500]], 10));
  expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(30);
});

test('an arrow has its tip where the drag ended, and a click makes none', () => {
  expect(arrowStroke([100, 100], [900, 700], 10)?.slice(6, 8)).toEqual([900, 700]);
  expect(arrowStroke([100, 100], [110, 100], 10)).toBeNull();
});
