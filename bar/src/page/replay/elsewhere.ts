// What has been restyled in sight, outside the pins.

import { countUpTo } from '../../anchor/excerpt';
import { routeOf } from '../../anchor/route';
import { selectorFor } from '../../anchor/selector';
import { load } from '../../anchor/stored';
import { rootElement, viewportBox } from '../../document';
import type { Pin, Restyled } from '../../protocol';
import { readItems } from '../appearance/read';
import { sideEffects } from '../appearance/side-effects';
import { fitted, type Item, pack, unpack } from '../appearance/snapshot';
import { centre, contains } from '../dom/box';
import { CONTROLS } from '../dom/control';
import { boxOfPart } from '../dom/part';
import { boxOf, placeOf } from '../dom/place';
import { visibleText } from '../dom/text';
import type { Tree } from '../dom/tree';
import { elementsWithin } from '../dom/within';
import { Finder } from './finder';

const MAX_ELEMENTS = 900;
/** Under what bar/replay.go says is stored. */
const MAX_BYTES = 480_000;
/** Reading the text of anything larger would lay out and copy much of the page. */
const MAX_NAMED = 2000;
/** Frameworks' own toolbars, which fold and fade by themselves. */
const DEV_TOOLS =
  '[id*=devtools-container],.TanStackRouterDevtools,.tsqd-parent-container,nextjs-portal,astro-dev-toolbar';

export const elementsInSight = (tree: Tree, inset: number): Element[] =>
  elementsWithin(tree, rootElement(), { ...viewportBox(), y: inset, height: innerHeight - inset }, MAX_ELEMENTS);

export const stylesOf = (tree: Tree, inSight: Element[]): Item[] =>
  fitted(pack(readItems(tree, inSight).items), MAX_BYTES);

/** A pin on a button's words is about the button. */
function withControl(tree: Tree, element: Element): Element {
  const parent = tree.parent(element);
  return parent?.matches(CONTROLS) ? parent : element;
}

/** Gives a test of whether an element is, or is inside, one of the pins. */
async function pinnedTest(tree: Tree, pins: Pin[]): Promise<(element: Element) => boolean> {
  const finder = new Finder(tree);
  const tests: ((element: Element) => boolean)[] = [];
  for (const pin of pins) {
    const target = load(pin);
    // A fix may have changed its element past knowing. On another page, the selector alone would mean another element.
    const { element: pinned, remaining } =
      (await finder.find(target, routeOf(pin.url) === routeOf(location.href))) ?? {};
    if (!pinned || remaining) continue;
    const area = target.part && 'area' in target.part && boxOfPart(pinned, target.part);
    const whole = area ? pinned : withControl(tree, pinned);
    tests.push(
      (element) => tree.ancestry(element).includes(whole) && (!area || contains(area, centre(boxOf(element)))),
    );
  }
  return (element) => tests.some((test) => test(element));
}

export async function restyledElsewhere(tree: Tree, inset: number, stored: unknown, pins: Pin[]): Promise<Restyled[]> {
  if (!Array.isArray(stored) || stored.length === 0) return [];
  const isPinned = await pinnedTest(tree, pins);
  const then = unpack(stored);
  const { items, elements } = readItems(tree, elementsInSight(tree, inset));
  const counts = (index: number) => {
    const element = elements[index] as Element;
    const isDevTool = tree.ancestry(element).some((one) => one.matches(DEV_TOOLS));
    return !isDevTool && !isPinned(element) && !!placeOf(tree, element).visible;
  };
  const named = new Map<Element, Restyled>();
  for (const { was, now, changes } of sideEffects(then, items, counts)) {
    const element = elements[now] as Element;
    // A pseudo-element's changes are its owner's.
    const owner = named.get(element);
    if (owner) owner.changes.push(...changes);
    else {
      named.set(element, {
        selector: selectorFor(element),
        text: countUpTo(element, MAX_NAMED) > MAX_NAMED ? '' : visibleText(tree, element),
        changes,
        box: placeOf(tree, element).visible ?? boxOf(element),
        was: (then[was] as Item).box,
      });
    }
  }
  return [...named.values()];
}
