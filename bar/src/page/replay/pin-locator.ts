// Restores a copy's scroll, focus and hover state, and finds a pin's element in it.
import { type AnchorPath, load } from '../../anchor/stored';
import type { Box, Goal, Location } from '../../protocol';
import type { Appearance } from '../appearance/pin-changes';
import { boundsInParent, boxOf, hasNoBox, isShown } from '../dom/bounds';
import { type Point, pointAt } from '../dom/box';
import { isCovered } from '../dom/occlusion';
import { HOVERED } from '../dom/tree';
import type { Found } from './finder';
import { AWAY, hidePointer, hitsWithin, type Stop, stopsOn, stopsToShow } from './pointer';
import type { Pose } from './pose';
import { findReworded } from './reworded';
import { finderOf, pointInParent, type Scope } from './scope';
import { boundsBelow, bringIntoSight, fills, searchScrolled } from './scrolling';
import { findInSlot } from './slot';

/** A general comment has no target. */
export interface Sought extends Pick<Appearance, 'pointer' | 'cut'> {
  target?: AnchorPath;
  pose?: Pose;
  goal?: Goal;
}

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 };
export const MISSING: Location = { found: false, box: NO_BOX, whole: false };

const mayHaveRunScripts = ({ refocused, scrolled }: Scope) => refocused || scrolled;

/** The progress of one search. The supervisor calls again after each pointer move. */
interface Search {
  key: string;
  /** The pointer moves whose events the page's scripts should receive. */
  posing: AsyncGenerator<Stop>;
  showing?: AsyncGenerator<Stop>;
  /** The pointer is on an element that may be keeping the target visible. */
  holdsOpen?: boolean;
  scrolled?: boolean;
  /** How many times the pointer has been moved to the element itself. */
  lastMoves: number;
}

export class PinLocator {
  #search?: Search;
  #slot?: string;
  #goal?: Goal;
  /** Whether the pointer is in the page, and if so whether the page's scripts know that. */
  #pointer: 'outside' | 'heard' | 'unheard' = 'outside';

  /** Call this after a step, so that the next search starts from the beginning. */
  reset(): void {
    this.#search = undefined;
    this.#pointer = 'heard';
  }

  /** Finds the element that the last search was for. */
  async find(scope: Scope, target: AnchorPath): Promise<Found | undefined> {
    const found = await finderOf(scope).find(target);
    const element = found
      ? undefined
      : (findReworded(scope.tree, target, this.#goal) ?? findInSlot(target, this.#slot));
    return element ? { element } : found;
  }

  async locate(scope: Scope, sought: Sought): Promise<Location> {
    const { target, pose } = sought;
    const key = JSON.stringify(sought);
    const resumed = this.#search?.key === key && this.#search;
    const search: Search = resumed || { key, posing: this.#posingStops(scope, pose), lastMoves: 0 };
    this.#search = search;
    this.#slot = pose?.slot;
    this.#goal = sought.goal;

    const find = async () => target && this.find(scope, target);
    const findShown = async () => {
      const found = await find();
      return found && (isShown(found.element) || hasNoBox(found.element)) ? found : undefined;
    };
    let found = search.scrolled ? await findShown() : undefined;
    if (target) found ??= await searchScrolled(scope, pose?.scrolls ?? [], findShown);
    else await searchScrolled(scope, pose?.scrolls ?? [], async () => true);
    await restoreFocus(scope, pose);

    let stop: Stop | undefined = (await search.posing.next()).value;
    if (stop === AWAY && this.#pointer === 'unheard' && canGoStraightTo(scope, found, sought.pointer)) stop = undefined;
    if (target && !stop && !found) {
      found = await findShown();
      if (!found) stop = await nextToShow(scope, search, pose, async () => (await find())?.element);
    }
    search.holdsOpen ||= !!stop?.element;
    search.scrolled = !!found;
    if (stop) {
      const unheard = !mayHaveRunScripts(scope) && stop === AWAY && this.#pointer === 'unheard';
      this.#pointer = stop === AWAY ? 'outside' : 'heard';
      return { ...MISSING, hover: { x: stop.x, y: stop.y }, unheard };
    }
    if (!found) return { ...MISSING, found: !target, unheard: !target && !mayHaveRunScripts(scope) };

    const location = await place(scope, found, sought);
    // Pointer events cannot be hidden from a frame's scripts.
    if (found.remaining) this.#pointer = 'heard';
    if (found.remaining) return location;
    const hover = lastHover(scope, search, found.element, sought.pointer);
    if (hover && this.#pointer === 'outside') this.#pointer = 'unheard';
    return { ...location, hover, unheard: location.found && !location.covered && !mayHaveRunScripts(scope) };
  }

  async *#posingStops({ tree }: Scope, pose?: Pose): AsyncGenerator<Stop> {
    hidePointer(!pose?.hovers && this.#pointer === 'unheard');
    if (pose?.hovers) yield* stopsOn(tree, pose.hovers);
    else if (pose && window === top && this.#pointer !== 'outside') yield AWAY;
  }
}

async function nextToShow(
  scope: Scope,
  search: Search,
  pose: Pose | undefined,
  find: () => Promise<Element | undefined>,
) {
  hidePointer(false);
  search.showing ??= stopsToShow(scope.tree, pose?.triggers ?? [], find);
  const stop: Stop | undefined = (await search.showing.next()).value;
  if (!stop) search.showing = undefined;
  search.lastMoves = 0;
  return stop;
}

/** Whether the pointer can move straight to the element: nothing that the current hover shows is in the way. */
function canGoStraightTo({ tree }: Scope, found: Found | undefined, fraction?: Point): boolean {
  if (!found || found.remaining || !fraction) return false;
  const box = boxOf(found.element);
  return !!hitsWithin(tree, found.element, pointAt(box, fraction)) && !isCovered(tree, found.element, box);
}

/**
 * Moves the pointer to where it was on the element, hiding the events from the page as Select does.
 * It tries a second time if the element has moved away.
 */
function lastHover({ tree }: Scope, search: Search, element: Element, fraction?: Point): Point | undefined {
  const point = fraction && pointAt(boxOf(element), fraction);
  const isDone = search.lastMoves >= (element.matches(HOVERED) ? 1 : 2);
  // Do not move if the element ignores the pointer, as some tooltips do, because the move would close it.
  if (!point || isDone || (search.holdsOpen && !hitsWithin(tree, element, point))) return undefined;
  hidePointer(true);
  search.lastMoves++;
  return point;
}

async function restoreFocus(scope: Scope, pose?: Pose) {
  const element = pose?.focus && (await finderOf(scope).find(load(pose.focus)))?.element;
  if (!(element instanceof HTMLElement || element instanceof SVGElement) || element.matches(':focus')) return;
  element.focus({ preventScroll: true, focusVisible: pose?.focusVisible } as FocusOptions);
  scope.refocused = true;
}

export async function place(scope: Scope, { element, remaining }: Found, sought: Sought): Promise<Location> {
  const { tree, inset } = scope;
  const part = remaining ? undefined : sought.target?.part;
  await bringIntoSight(scope, element, part, sought.cut || !!remaining);
  if (remaining) return placeInFrame(scope, element, { ...sought, target: remaining, pose: sought.pose?.inner });
  const { box, visible } = boundsBelow(tree, element, part, inset);
  if (!visible) return MISSING;
  return { found: true, box: visible, whole: fills(visible, box), covered: isCovered(tree, element, visible) };
}

async function placeInFrame({ tree, ask }: Scope, frame: Element, sought: Sought): Promise<Location> {
  const inner = (await ask<Location>(frame, 'locate', sought)) ?? MISSING;
  const hover = inner.hover && pointInParent(frame, inner.hover);
  if (!inner.found) return { ...MISSING, hover };
  const placed = () => boundsInParent(tree, frame, { box: inner.box, visible: inner.box as Box | null });
  if (!placed().visible || (!sought.cut && !fills(placed().visible, placed().box))) {
    frame.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    if (!placed().visible) scrollBy({ top: placed().box.y - innerHeight / 3, behavior: 'instant' });
  }
  const { box, visible } = placed();
  if (!visible) return { ...MISSING, hover };
  return {
    found: true,
    box: visible,
    whole: inner.whole && fills(visible, box),
    covered: inner.covered || isCovered(tree, frame, visible),
    hover: inner.hover && pointInParent(frame, inner.hover),
  };
}
