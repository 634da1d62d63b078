import { beforeEach, describe, expect, test, vi } from 'vitest';
import type { Box } from '../../protocol';
import { beside, createSpreader, fullyVisibleBox, markerSpot } from './geometry';

const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });

beforeEach(() => {
  vi.stubGlobal('navigator', { maxTouchPoints: 0 });
  vi.stubGlobal('innerWidth', 1000);
  vi.stubGlobal('innerHeight', 600);
});

describe('beside', () => {
  test.each([
    ['under the target', box(100, 100, 50, 20), { x: 100, y: 132 }],
    ['over one at the foot of the window', box(100, 560, 50, 20), { x: 100, y: 448 }],
    ['next to one as tall as the window', box(100, 44, 50, 556), { x: 162, y: 52 }],
    ['on screen, for one at the right edge', box(980, 100, 20, 20), { x: 684, y: 132 }],
  ])('%s', (_, target, expected) => {
    expect(beside(target, 300, 100)).toEqual(expected);
  });

  test('in the part of a pinched page that is on screen', () => {
    vi.stubGlobal('visualViewport', { offsetLeft: 200, offsetTop: 100, scale: 2 });
    expect(beside(box(650, 350, 20, 20), 300, 100)).toEqual({ x: 384, y: 238 });
    vi.unstubAllGlobals();
  });
});

test('markers that want one spot stand side by side, and then in rows', () => {
  const spread = createSpreader(26);
  expect([1, 2, 3].map(() => spread({ x: 60, y: 100 }))).toEqual([
    { x: 60, y: 100 },
    { x: 34, y: 100 },
    { x: 60, y: 126 },
  ]);
});

describe('markerSpot', () => {
  test('is the top right corner', () => {
    expect(markerSpot(box(100, 100, 200, 60), 44)).toEqual({ x: 300, y: 100, compact: false });
  });

  test.each([2, 8, 13, 16, 24])('leaves the middle of an element %i px across', (size) => {
    const { x, y, compact } = markerSpot(box(100, 100, size, size), 44);
    expect(compact).toBe(true);
    expect(Math.hypot(x - 100 - size / 2, y - 100 - size / 2)).toBeGreaterThan(10);
  });

  test("stays below the strip's controls", () => {
    const { y, compact } = markerSpot(box(100, 44, 200, 60), 44);
    expect(y - (compact ? 9 : 12)).toBeGreaterThanOrEqual(37);
  });
});

describe('fullyVisibleBox', () => {
  test.each([
    ['all in view', box(0, 100, 200, 60), box(0, 100, 200, 60), true],
    ['partly under the bar', box(0, 20, 200, 60), box(0, 44, 200, 36), false],
    ['taller than the window, and filling it', box(0, 44, 200, 2000), box(0, 44, 200, 556), true],
    ['taller than the window, and just showing', box(0, 500, 200, 2000), box(0, 500, 200, 100), false],
  ])('%s', (_, whole, visible, enough) => {
    expect(fullyVisibleBox({ status: 'found', box: whole, visible })).toEqual(enough ? visible : null);
  });
});
