// Measures an element's distance from its neighbours.
import { rootElement } from '../../document';
import type { Box } from '../../protocol';
import { boxOf } from '../dom/bounds';
import type { Tree } from '../dom/tree';
import type { Gaps } from './pin-changes';

/** How many siblings with no box are passed over. */
const MAX_SKIPPED = 20;

const isInFlow = (element: Element) => /static|relative/.test(getComputedStyle(element).position);

/** The box of the first node from `start` on that takes room in the flow. */
function firstBox(tree: Tree, start: Node | null, next: 'nextSibling' | 'previousSibling'): Box | undefined {
  const range = new Range();
  for (let [node, skipped] = [start, 0]; node && skipped < MAX_SKIPPED; [node, skipped] = [node[next], skipped + 1]) {
    range.selectNode(node);
    if (node instanceof Text && node.data.trim()) return range.getBoundingClientRect();
    if (!(node instanceof Element) || tree.owns(node)) continue;
    const box = boxOf(node);
    if (box.width + box.height === 0) continue;
    // A sticky neighbour's position depends on the scroll position, so treat it as unknown.
    if (getComputedStyle(node).position === 'sticky') return { x: NaN, y: NaN, width: 0, height: 0 };
    if (isInFlow(node)) return box;
  }
  return undefined;
}

/** The box that contains the parent's children, adjusted for scrolling. For the page, it starts below the bar. */
function innerBox(parent: Element): Box {
  const isPage = parent === document.body || parent === rootElement();
  const { x, y, width, height } = boxOf(isPage ? rootElement() : parent);
  const bar = isPage ? Number.parseFloat(getComputedStyle(rootElement()).paddingTop) : 0;
  const scrolled = parent === document.scrollingElement ? { scrollLeft: 0, scrollTop: 0 } : parent;
  return { x: x - scrolled.scrollLeft, y: y + bar - scrolled.scrollTop, width, height: height - bar };
}

export function spacingOf(tree: Tree, element: Element): [Gaps, Gaps] | undefined {
  // If the element is alone in a wrapper, measure against the wrapper's neighbours.
  let outer = element;
  const neighbours = () => [
    firstBox(tree, outer.previousSibling, 'previousSibling'),
    firstBox(tree, outer.nextSibling, 'nextSibling'),
  ];
  for (let parent = tree.parent(outer); parent && parent !== document.body; parent = tree.parent(outer)) {
    if (!isInFlow(outer) || !isInFlow(parent) || neighbours().some(Boolean)) break;
    if (parent.scrollTop || parent.scrollLeft || parent.matches('td,th')) break;
    outer = parent;
  }
  const parent = tree.parent(outer);
  if (!parent || parent === rootElement() || !isInFlow(outer)) return undefined;

  const [box, around] = [boxOf(element), innerBox(parent)];
  const [previous, next] = neighbours();
  const last = firstBox(tree, outer.parentNode?.lastChild ?? null, 'previousSibling') ?? box;
  const along = (from: 'x' | 'y', size: 'width' | 'height'): Gaps => {
    const end = (one: Box) => one[from] + one[size];
    const gap = (first?: Box, second?: Box) =>
      first && second && second[from] - end(first) > -1 ? Math.round((second[from] - end(first)) * 10) / 10 : undefined;
    const [before, after] = [gap(previous, box), gap(box, next)];
    const far = Math.max(end(box), end(last) || -Infinity);
    // The parent's edges matter only if the element is first, or starts a new row. Otherwise its siblings position it.
    const leads =
      !previous || (from === 'x' && before === undefined && !/^inline/.test(getComputedStyle(outer).display));
    const edges = [box[from] - around[from], far - box[from], end(around) - far].map((px) => Math.round(px * 10) / 10);
    return { before, after, edges: leads ? (edges as Gaps['edges']) : undefined };
  };
  return [along('x', 'width'), along('y', 'height')];
}
