// Arithmetic on boxes.
import type { Box } from '../../protocol';

export interface Point {
  x: number;
  y: number;
}

/** Copies a box to a plain object. A DOMRect's JSON has twice as many fields. */
export const plain = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

export const contains = (box: Box, { x, y }: Point, slack = 0): boolean =>
  x >= box.x - slack && x <= box.x + box.width + slack && y >= box.y - slack && y <= box.y + box.height + slack;

export const encloses = (outer: Box, inner: Box, slack = 0): boolean =>
  contains(outer, inner, slack) && contains(outer, { x: inner.x + inner.width, y: inner.y + inner.height }, slack);

export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const between = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/**
 * The part of `box` inside `clip`, or null. A box with no height or width, such as an SVG line, can still intersect.
 */
export function intersect(box: Box | null, clip: Box | null): Box | null {
  if (!box || !clip) return null;
  const x = Math.max(box.x, clip.x);
  const y = Math.max(box.y, clip.y);
  const width = Math.min(box.x + box.width, clip.x + clip.width) - x;
  const height = Math.min(box.y + box.height, clip.y + clip.height) - y;
  const remains = (left: number, was: number) => left > 0 || (left === 0 && was === 0);
  return remains(width, box.width) && remains(height, box.height) ? { x, y, width, height } : null;
}

/** A point's position in `box`, from 0 to 1 on each axis. `pointAt` is the inverse. */
export const fractionOf = (box: Box, { x, y }: Point): Point => ({
  x: Math.round((1000 * (x - box.x)) / (box.width || 1)) / 1000,
  y: Math.round((1000 * (y - box.y)) / (box.height || 1)) / 1000,
});

export const pointAt = (box: Box, { x, y }: Point): Point => ({ x: box.x + x * box.width, y: box.y + y * box.height });
