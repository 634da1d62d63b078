// Finds the elements in one area, at a cost that does not grow with the page.
import type { Box } from '../../protocol';
import { intersect } from './box';
import { hasNoBox } from './place';
import type { Tree } from './tree';

/** Among more children than this, those in an area are found by bisection. */
const MANY = 300;

/** The children that may lie in `area`. Long lists run down the page, and what is laid over them comes first or last. */
function childrenNear(tree: Tree, parent: Element, area: Box): Element[] {
  const holder = tree.shadow(parent) ?? parent;
  if (holder.childElementCount <= MANY) return tree.children(parent);
  const all = holder.children;
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle]?.getBoundingClientRect().bottom ?? 0) < area.y) low = middle + 1;
    else high = middle;
  }
  const run = (from: number, count: number) => Array.from({ length: count }, (_, i) => all[from + i] ?? []).flat();
  return [...new Set([...run(0, 10), ...run(low, MANY), ...run(all.length - 10, 10)])].filter((one) => !tree.owns(one));
}

/** An app's root is often as high as the window, with the rest of a long page hanging out below it. */
const overflowsInto = (element: Element, box: DOMRect, area: Box) =>
  box.bottom <= area.y && box.y + element.scrollHeight > area.y && getComputedStyle(element).overflowY === 'visible';

/** `root` and up to `limit` elements that are drawn in it and in `area`, the outermost first. */
export function elementsWithin(tree: Tree, root: Element, area: Box, limit: number): Element[] {
  const found = [root];
  for (const parent of found) {
    // A chart's shapes are data.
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
