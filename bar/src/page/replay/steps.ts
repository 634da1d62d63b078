// Finds where to send real input to replay a recorded step in a copy.
import { secret } from '../../anchor/secret';
import { load } from '../../anchor/stored';
import { rootElement } from '../../document';
import type { Aim, StepRequest } from '../../protocol';
import { boxOf } from '../dom/bounds';
import { centre, type Point } from '../dom/box';
import type { Control } from '../dom/control';
import { choose, focus, madeUpSecret, selectContents } from './fields';
import { Finder } from './finder';
import { hidePointer, hitsWithin, pointOn, type Stop, stopsToShow } from './pointer';
import { pointInParent, type Scope } from './scope';
import { bringIntoSight, searchScrolled } from './scrolling';

const NOWHERE: Point = { x: 0, y: 0 };
const MISSING: Aim = { found: false, point: NOWHERE };

export class StepTaker {
  /** The hover search in progress, and the time of the step that it is for. */
  #showing?: { at: number; stops: AsyncGenerator<Stop> };

  async take(scope: Scope, request: StepRequest): Promise<Aim> {
    const { tree } = scope;
    const control = request.control as Control | null;
    if (!control?.scrolls || (request.secret && request.step.action !== 'type')) return MISSING;
    hidePointer(false);
    const find = async () => {
      if (!control.locator) return document.body ?? rootElement();
      return (await new Finder(tree).find(load(control.locator), !!control.inner))?.element;
    };
    const reach = async () => {
      const element = await find();
      const point = element && (await pointToOperate(scope, element, request));
      return element && point ? { element, point } : undefined;
    };

    const hasHovered = this.#showing?.at === request.at;
    const reached = hasHovered ? await reach() : await searchScrolled(scope, control.scrolls, reach);
    const stops = (hasHovered && this.#showing?.stops) || stopsToShow(tree, control.triggers ?? [], find);
    this.#showing = undefined;
    if (!reached) {
      const stop: Stop | undefined = (await stops.next()).value;
      if (!stop) return MISSING;
      this.#showing = { at: request.at, stops };
      return { ...MISSING, hover: { x: stop.x, y: stop.y } };
    }
    if (control.inner) return takeInFrame(scope, reached.element, { ...request, control: control.inner });
    return act(reached.element, reached.point, request);
  }
}

/** The point at which to operate the control, if it is ready. Only a click needs the control to be uncovered. */
async function pointToOperate(scope: Scope, element: Element, request: StepRequest) {
  const { tree } = scope;
  const { locator, pressed, inner } = request.control as Control;
  const isRealClick = request.step.action === 'click' && !inner;
  if (!locator) return isRealClick ? blankPoint(pressed) : NOWHERE;
  if (!element.checkVisibility({ visibilityProperty: true }) || element.matches(':disabled')) return undefined;
  await bringIntoSight(scope, element, undefined, true);
  if (!isRealClick) return centre(boxOf(element));
  if (!pointOn(tree, element, pressed)) await bringIntoSight(scope, element);
  return pointOn(tree, element, pressed);
}

/** A point near `pressed` where there is only the page's background. */
function blankPoint(pressed: Point = NOWHERE): Point | undefined {
  const [right, bottom] = [rootElement().clientWidth - 2, innerHeight - 2];
  const points = [pressed, { x: 1, y: bottom }, { x: right, y: bottom }, { x: 1, y: 1 }, { x: right, y: 1 }];
  return points.find(({ x, y }) => document.elementFromPoint(x, y)?.matches('html,body'));
}

async function takeInFrame(scope: Scope, frame: Element, request: StepRequest): Promise<Aim> {
  const aim = await scope.ask<Aim>(frame, 'takeStep', request);
  if (!aim) return MISSING;
  const point = pointInParent(frame, aim.point);
  if (aim.found && request.step.action === 'click' && !hitsWithin(scope.tree, frame, point)) {
    frame.scrollIntoView({ block: aim.point.y > frame.clientHeight / 2 ? 'end' : 'start', behavior: 'instant' });
    return MISSING;
  }
  return { ...aim, point, hover: aim.hover && pointInParent(frame, aim.hover) };
}

function act(element: Element, point: Point, request: StepRequest): Aim {
  const control = request.control as Control;
  const { action, value = '' } = request.step;
  if (action === 'choose') return { found: choose(element, value, control.values), point };
  if (action === 'key') focus(element);
  if (action === 'type') selectContents(element);
  // A partly masked text is typed as it was stored, so that the field looks much the same as before.
  const madeUp = request.secret && value === '***' ? madeUpSecret(element, control.digits) : undefined;
  if (madeUp) secret.noteTyped(element, madeUp);
  return { found: true, point, madeUp, button: control.button, clicks: control.clicks };
}
