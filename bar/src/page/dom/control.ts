// The controls that a reviewer operates, and the data stored to operate them again. Later releases must be able to read
// this data.
import { countUpTo, excerptAround } from '../../anchor/excerpt';
import { fingerprintOf } from '../../anchor/fingerprint';
import { Outline } from '../../anchor/outline';
import { nameOf, selectorFor } from '../../anchor/selector';
import { type Locator, type Step, store } from '../../anchor/stored';
import { rootElement } from '../../document';
import type { Point } from './box';
import { hostOf, type Tree } from './tree';

const ROLES = 'button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch combobox treeitem';
export const CONTROLS = [
  'button,a[href],summary,label,input,textarea,select,[contenteditable]:not([contenteditable=false])',
  ...ROLES.split(' ').map((role) => `[role=${role}]`),
].join();

/** How many elements around a control are read for its fingerprint. This delays the reviewer's click. */
const MAX_READ = 600;
/** How many elements may be visited in total while searching for a control's selector. */
const MAX_SEARCHED = 60_000;
const MAX_TRIGGERS = 3;

/** The scroll position of one scroll container. */
export interface Scroll {
  /** The selectors of its shadow hosts, then its own. Empty for the document. */
  of: string[];
  x: number;
  y: number;
  /** Its scrollHeight. */
  height: number;
}

export interface Control {
  /** Absent for a key pressed with nothing in focus. */
  locator?: Locator;
  /** The positions of the scroll containers around the control, outermost first. */
  scrolls: Scroll[];
  /** The elements whose hover may have revealed the control, outermost first. */
  triggers?: Locator[];
  /** Where it was pressed, as fractions of its box. */
  pressed?: Point;
  button?: 'right';
  clicks?: 2;
  /** The values of the options chosen. */
  values?: string[];
  /** How many digits a secret value had, if it was a number. */
  digits?: number;
  /** If this control is a frame, the control inside that frame. */
  inner?: Control;
}

const hostsAndSelf = (element: Element | null): Element[] =>
  element ? [...hostsAndSelf(hostOf(element)), element] : [];

function quickSelector(element: Element): string {
  if (!element.isConnected) return nameOf(element);
  return selectorFor(element, Math.max(2, MAX_SEARCHED / document.getElementsByTagName('*').length));
}

/**
 * Builds a locator like a pin's, at a cost that does not grow with the page. A large or removed element gets only a
 * selector, with no fingerprint.
 */
export function locatorOf(tree: Tree, element: Element): Locator {
  const steps = hostsAndSelf(element).map((one): Step => {
    const isReadable = one.isConnected && countUpTo(one, MAX_READ) <= MAX_READ;
    const outline = isReadable && new Outline(one.getRootNode(), tree.owns, excerptAround(one, MAX_READ));
    return { selector: quickSelector(one), fingerprint: outline ? fingerprintOf(outline, one) : undefined };
  });
  return store({ steps });
}

export const pageScroller = () => document.scrollingElement ?? rootElement();

/** The document's scroll position, then those of the `elements` that are scrolled. */
export function scrollsOf(elements: Element[]): Scroll[] {
  const page = pageScroller();
  return [page, ...elements.filter((one) => one !== page && (one.scrollTop || one.scrollLeft))].map((one) => ({
    of: one === page ? [] : hostsAndSelf(one).map(quickSelector),
    x: one.scrollLeft,
    y: one.scrollTop,
    height: one.scrollHeight,
  }));
}

/**
 * Guesses which elements revealed `element` on hover, outermost first. A trigger is the control that the pointer
 * crossed before it entered the element's menu, or else the part of the element's row that it entered first. `hovered`
 * is the pointer's path, oldest first.
 */
export function triggersOf(tree: Tree, element: Element, hovered: Element[], limit = MAX_TRIGGERS): Element[] {
  const around = tree.ancestry(element);
  const floats = (one: Element) => /absolute|fixed/.test(getComputedStyle(one).position);
  const layer = around.find((one) => one !== element && floats(one)) ?? element;
  const isInside = (one: Element) => tree.ancestry(one).includes(layer);
  const lastInside = hovered.findLastIndex(isInside);
  const before = hovered.slice(0, lastInside < 0 ? undefined : lastInside).filter((one) => !isInside(one));
  const passed = before.filter((one) => one.isConnected && one !== document.body && one !== rootElement()).slice(-8);
  const controls = passed.flatMap((one) => one.closest(CONTROLS) ?? []);
  const trigger =
    layer === element && !floats(element)
      ? passed.slice(-1).find((one) => around.slice(1, 4).some((row) => row !== document.body && row.contains(one)))
      : (controls.findLast((one) => one.matches('[aria-expanded=true],[aria-describedby],[data-state$=open]')) ??
        passed.findLast((one) => !around.includes(one)));
  if (!trigger || limit === 0) return [];
  const whole = trigger.closest(CONTROLS) ?? trigger;
  const isInMenu = tree.ancestry(whole).some(floats);
  return [...(isInMenu ? triggersOf(tree, whole, before, limit - 1) : []), whole];
}
