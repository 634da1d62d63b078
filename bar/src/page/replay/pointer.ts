// Finds the pointer positions that reach an element, or that reveal it.
import { type Locator, load } from '../../anchor/stored';
import { rootElement } from '../../document';
import { intercept } from '../../intercept';
import { boundsOf, boxOf, isShown } from '../dom/bounds';
import { contains, type Point, pointAt } from '../dom/box';
import { CONTROLS } from '../dom/control';
import { HOVERED, hostOf, type Root, rootOf, type Tree } from '../dom/tree';
import { Finder } from './finder';

/** A pointer position, and the element there. */
export interface Stop extends Point {
  element?: Element;
}

/** Outside the viewport, where the pointer is on nothing. */
export const AWAY: Stop = { x: -1, y: -1 };

const GRID = [0.5, 0.25, 0.75, 0.05, 0.95].flatMap((y) => [0.5, 0.25, 0.75, 0.05, 0.95].map((x) => ({ x, y })));

/** The element hit at `point` and its ancestors inside `element`. Undefined if the hit is outside `element`. */
export function hitsWithin(tree: Tree, element: Element, { x, y }: Point): Element[] | undefined {
  const hit = rootOf(element).elementFromPoint(x, y);
  if (!hit) return undefined;
  // A hit on slotted text returns the host, and a styled checkbox lies under its label.
  const labels: Element[] = [...((element as Partial<HTMLInputElement>).labels ?? [])];
  if (hit === hostOf(element)) return [];
  const around = tree.ancestry(hit);
  const depth = around.findIndex((one) => one === element || labels.includes(one));
  return depth < 0 ? undefined : around.slice(0, depth);
}

/** A point where a click reaches `element`, and no other control in it. `preferred` is in fractions of its box. */
export function pointOn(tree: Tree, element: Element, preferred?: Point): Point | undefined {
  const box = boxOf(element);
  const visible = boundsOf(tree, element).visible ?? box;
  const points = [...(preferred ? [pointAt(box, preferred)] : []), ...GRID.map((one) => pointAt(visible, one))];
  const looksClickable = (one: Element) => getComputedStyle(one).cursor === 'pointer';
  const isOther = (inner: Element) =>
    inner !== (element as Partial<HTMLLabelElement>).control &&
    (inner.matches(CONTROLS) || (looksClickable(inner) && !looksClickable(element) && !element.matches(CONTROLS)));
  return points.find((point) => contains(box, point) && hitsWithin(tree, element, point)?.some(isOther) === false);
}

function stopOn(tree: Tree, element: Element | null | undefined): Stop | undefined {
  const visible = element && boundsOf(tree, element).visible;
  const point = visible && GRID.map((one) => pointAt(visible, one)).find((one) => hitsWithin(tree, element, one));
  return point ? { ...point, element: element ?? undefined } : undefined;
}

/** Yields a stop on each of the elements that exists, in order. Hovering one may reveal the next. */
export async function* stopsOn(tree: Tree, locators: Locator[]): AsyncGenerator<Stop> {
  for (const locator of locators) {
    const stop = stopOn(tree, (await new Finder(tree).find(load(locator), true))?.element);
    if (stop) yield stop;
  }
}

/**
 * Yields the stops that may reveal an element: its recorded triggers, then the siblings
 * and parents that a CSS hover rule may use.
 */
export async function* stopsToShow(tree: Tree, triggers: Locator[], find: () => Promise<Element | undefined>) {
  yield* stopsOn(tree, triggers);
  const tried = new Set<Element | null | undefined>([document.body, rootElement()]);
  for (let element = await find(); element; element = await find()) {
    const hidden = tree
      .ancestry(element)
      .findLast((one) => !isShown(one) && getComputedStyle(one).display !== 'contents');
    const next = [hidden?.previousElementSibling, hidden && tree.parent(hidden)].find((one) => one && !tried.has(one));
    if (!next) return;
    tried.add(next);
    const stop = stopOn(tree, next);
    if (stop) yield stop;
  }
}

/** The elements that the pointer is on, innermost first. */
export function hoveredElements(tree: Tree, root: Root = document): Element[] {
  const innermost = [...root.querySelectorAll(HOVERED)].at(-1);
  if (!innermost) return [];
  const shadow = tree.shadow(innermost);
  const inside = shadow ? hoveredElements(tree, shadow) : [];
  return inside.length > 0 ? inside : tree.ancestry(innermost);
}

let hiding: boolean | undefined;

export const isPointerHidden = () => !!hiding;

/** Hides pointer events from the page's scripts, as Select does. CSS `:hover` still applies. */
export function hidePointer(hide: boolean): void {
  if (hiding === undefined && !hide) return;
  if (hiding === undefined) {
    const types = ['pointer', 'mouse'].flatMap((kind) =>
      ['move', 'over', 'out', 'enter', 'leave'].map((to) => kind + to),
    );
    intercept(types as (keyof WindowEventMap)[], (event) => hiding && event.stopImmediatePropagation());
  }
  hiding = hide;
}
