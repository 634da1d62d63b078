// Selects the part of a large page around one element, so that fingerprinting costs the same on any page.
import type { Excerpt } from './outline';

/** How many elements are in `node`, itself included, or Infinity if that is over `limit`. */
export function countUpTo(node: Node, limit: number): number {
  if (!(node instanceof Element)) return 0;
  const inside = node.getElementsByTagName('*');
  return limit < 1 || inside.item(limit - 1) ? Infinity : inside.length + 1;
}

/**
 * Selects about `budget` elements: `element`, its ancestors, and their nearest siblings. `element` must fit in the
 * budget. A small page is selected whole.
 */
export function excerptAround(element: Element, budget: number): Excerpt {
  const excerpt: Excerpt = new Map();
  let left = budget;
  const take = (node: ChildNode | null) => {
    const size = node ? countUpTo(node, left) : Infinity;
    if (size > left) return null;
    left -= size;
    return node;
  };

  take(element);
  for (let at: ChildNode = element; at.parentNode; at = at.parentNode as Element) {
    let [first, last] = [at, at];
    for (let [before, after]: (ChildNode | null)[] = [at, at]; before || after; ) {
      before &&= take(before.previousSibling);
      after &&= take(after.nextSibling);
      [first, last] = [before ?? first, after ?? last];
    }
    excerpt.set(at.parentNode, [first, last]);
  }
  return excerpt;
}
