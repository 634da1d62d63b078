// Moving the aim with the arrow keys.
import { boxOf, hasNoBox } from '../dom/place';
import type { Tree } from '../dom/tree';

/** The children that can be aimed at. Those with no box of their own stand aside for theirs. */
function childrenOf(tree: Tree, parent: Element): Element[] {
  return tree.children(parent).flatMap((child) => {
    if (hasNoBox(child)) return childrenOf(tree, child);
    if (!child.checkVisibility({ visibilityProperty: true })) return [];
    return hasArea(child) ? child : childrenOf(tree, child);
  });
}

function hasArea(element: Element): boolean {
  const { width, height } = boxOf(element);
  return !hasNoBox(element) && (element instanceof SVGElement ? width + height > 0 : width * height > 0);
}

/** Up is the parent, down the first child, left and right the siblings. Nothing is above the body. */
export function neighbour(tree: Tree, from: Element, key: string): Element | undefined {
  if (key === 'ArrowDown') return childrenOf(tree, from)[0];
  if (from === document.body) return undefined;
  const parent = tree.lineage(from).find((one) => one !== from && (one === document.body || hasArea(one)));
  if (key === 'ArrowUp' || !parent) return parent;
  const siblings = childrenOf(tree, parent);
  return siblings[siblings.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)];
}
