// Scrolls through a page, so that what loads or appears on scrolling is there for a picture of all of it.
import type { Scrolled, ScrollRequest } from '../../protocol';
import { pageScroller } from '../dom/control';
import { boxOf } from '../dom/place';
import type { Tree } from '../dom/tree';
import { elementsInSight } from './surroundings';

/** A smaller scroller is a widget, and not the page's content. */
const MIN_PANE_SHARE = 0.3;

const hiddenHeight = ({ scrollHeight, clientHeight }: Element) => scrollHeight - clientHeight;

/** The page's own scroller or, in an app whose frame stays put, the largest pane. */
function mainScroller(tree: Tree): Element {
  const area = (element: Element) => boxOf(element).width * Math.min(boxOf(element).height, innerHeight);
  const isPane = (one: Element) =>
    hiddenHeight(one) > 1 &&
    /auto|scroll/.test(getComputedStyle(one).overflowY) &&
    area(one) > innerWidth * innerHeight * MIN_PANE_SHARE;
  const [pane] = elementsInSight(tree, 0)
    .filter(isPane)
    .sort((a, b) => area(b) - area(a));
  const page = pageScroller();
  return pane && hiddenHeight(pane) > hiddenHeight(page) ? pane : page;
}

export async function scrollOn(tree: Tree, { back }: ScrollRequest): Promise<Scrolled> {
  const scroller = mainScroller(tree);
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: back ? 0 : before + scroller.clientHeight * 0.9, behavior: 'instant' });
  return {
    moved: scroller.scrollTop !== before,
    hidden: Math.round(hiddenHeight(scroller)),
    inPane: scroller !== pageScroller(),
  };
}
