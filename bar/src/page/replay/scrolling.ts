// Restoring scroll positions, and scrolling a found element into view.
import type { Part } from '../../anchor/stored';
import { viewportBox } from '../../document';
import type { Box } from '../../protocol';
import { boundsOf } from '../dom/bounds';
import { intersect } from '../dom/box';
import { pageScroller, type Scroll } from '../dom/control';
import { isCovered } from '../dom/occlusion';
import { boxOfPart, scrollToPart } from '../dom/part';
import type { Tree } from '../dom/tree';
import type { Bounds } from '../surface';
import { Finder } from './finder';
import type { Scope } from './scope';
import { nextFrames } from './settle';

type Scrolled = Pick<Scope, 'tree' | 'inset' | 'scrolled'>;

async function scrollersOf(tree: Tree, scrolls: Scroll[]): Promise<[Element, Scroll][]> {
  const finder = new Finder(tree);
  const scrollers: [Element, Scroll][] = [];
  for (const scroll of scrolls) {
    const steps = scroll.of.map((selector) => ({ selector }));
    const element = steps.length > 0 ? (await finder.find({ steps }))?.element : pageScroller();
    if (element) scrollers.push([element, scroll]);
  }
  return scrollers;
}

/**
 * Restores `scrolls`, and then runs `search`. A virtualised list renders only the rows in view, and their height may
 * have changed. So if the search fails, this tries again at the same fraction of each scroller's height.
 */
export async function searchScrolled<T>(scope: Scrolled, scrolls: Scroll[], search: () => Promise<T | undefined>) {
  const scrollers = await scrollersOf(scope.tree, scrolls);
  async function scroll(inProportion: boolean) {
    let moved = false;
    for (const [element, { x, y, height }] of scrollers) {
      const { scrollLeft, scrollTop } = element;
      const top = inProportion ? (y * element.scrollHeight) / height : y;
      element.scrollTo({ left: x, top, behavior: 'instant' });
      moved ||= element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop;
    }
    scope.scrolled ||= moved;
    if (moved) await nextFrames();
    return moved;
  }

  await scroll(false);
  let found = await search();
  if (found === undefined && (await scroll(true))) {
    found = await search();
    if (found === undefined) await scroll(false);
  }
  return found;
}

/** The bounds of the element or its part, excluding the area that the bar covers. */
export function boundsBelow(tree: Tree, element: Element, part: Part | undefined, inset: number): Bounds {
  const place = boundsOf(tree, element, boxOfPart(element, part));
  return { ...place, visible: intersect(place.visible, { ...viewportBox(), y: inset, height: innerHeight }) };
}

export const fills = (visible: Box | null, { width, height }: { width: number; height: number }) =>
  !!visible && visible.width > width - 1 && visible.height > height - 1;

/** Scrolls the element into view if needed. `mayBeCut` lets it stay partly hidden, as it was when it was picked. */
export async function bringIntoSight(scope: Scrolled, element: Element, part?: Part, mayBeCut?: boolean) {
  const { tree, inset } = scope;
  const { box, visible, room } = boundsBelow(tree, element, part, inset);
  if (visible && (mayBeCut || (fills(visible, room ?? box) && !isCovered(tree, element, visible)))) return;
  scrollToPart(tree, element, part);
  scope.scrolled = true;
  if (boxOfPart(element, part).y !== box.y) await nextFrames();
}
