// What keys do in Select: the arrows move the aim, and the scrolling keys scroll.
import { boxOf, hasNoBox } from '../dom/bounds';
import type { Tree } from '../dom/tree';

/** The children that can be aimed at. A child with no box is replaced by its own children. */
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
  const parent = tree.ancestry(from).find((one) => one !== from && (one === document.body || hasArea(one)));
  if (key === 'ArrowUp' || !parent) return parent;
  const siblings = childrenOf(tree, parent);
  return siblings[siblings.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)];
}

/** Scrolls as the key would if the focus were next to the control instead of in it. */
export function scrollFrom(control: Element, { key, shiftKey }: KeyboardEvent): void {
  let scroller = control.parentElement;
  const scrolls = (one: Element) =>
    one.scrollHeight > one.clientHeight && /auto|scroll/.test(getComputedStyle(one).overflowY);
  while (scroller && !scrolls(scroller)) scroller = scroller.parentElement;
  const target = scroller ?? document.scrollingElement;
  if (!target) return;
  const distance = /Home|End/.test(key) ? target.scrollHeight : 0.875 * target.clientHeight;
  target.scrollBy(0, /Up|Home/.test(key) || shiftKey ? -distance : distance);
}
