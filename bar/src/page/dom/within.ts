// Finds the elements in one area, without measuring the rest of a long page.
import type { Box } from '../../protocol';
import { hasNoBox } from './bounds';
import { intersect } from './box';
import type { Tree } from './tree';

/** Above this many children, a binary search finds those in an area. */
const MANY = 300;

/**
 * The first index from `from` whose element is not hidden, or `end`. Hidden rows of a filtered list have no position.
 */
function nextDrawn(all: HTMLCollection, from: number, end: number): number {
  const isHidden = (element?: Element) => element && !element.checkVisibility() && !hasNoBox(element);
  while (from < end && isHidden(all[from])) from++;
  return from;
}

/**
 * The children that may be in `area`. This assumes that a long list runs down the page, and that any overlays are among
 * its first or last children.
 */
function childrenNear(tree: Tree, parent: Element, area: Box): Element[] {
  const holder = tree.shadow(parent) ?? parent;
  if (holder.childElementCount <= MANY) return tree.children(parent);
  const all = holder.children;
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const drawn = nextDrawn(all, middle, high);
    if (drawn < high && (all[drawn]?.getBoundingClientRect().bottom ?? 0) < area.y) low = drawn + 1;
    else high = middle;
  }
  const near: Element[] = [];
  for (let at = low; near.length < MANY; at++) {
    at = nextDrawn(all, at, all.length);
    const child = all[at];
    if (!child) break;
    near.push(child);
  }
  const run = (from: number, count: number) => Array.from({ length: count }, (_, i) => all[from + i] ?? []).flat();
  return [...new Set([...run(0, 10), ...near, ...run(all.length - 10, 10)])].filter((one) => !tree.owns(one));
}

/** An app's root element is often as tall as the window, and the rest of a long page overflows below it. */
const overflowsInto = (element: Element, box: DOMRect, area: Box) =>
  box.bottom <= area.y && box.y + element.scrollHeight > area.y && getComputedStyle(element).overflowY === 'visible';

/** `root` and its descendants that are drawn in `area`, outermost first, up to `limit` elements. */
export function elementsWithin(tree: Tree, root: Element, area: Box, limit: number): Element[] {
  const found = [root];
  for (const parent of found) {
    // An SVG with many shapes is a chart, and its shapes are data, so skip them.
    if (parent instanceof SVGElement && parent.childElementCount > 20) continue;
    for (const child of childrenNear(tree, parent, area)) {
      if (found.length >= limit) return found;
      const box = child.getBoundingClientRect();
      const isEmpty = box.width === 0 || box.height === 0;
      const mayHold = child === document.body || (isEmpty && (child.checkVisibility() || hasNoBox(child)));
      if (mayHold || (!isEmpty && intersect(box, area)) || overflowsInto(child, box, area)) found.push(child);
    }
  }
  return found;
}
