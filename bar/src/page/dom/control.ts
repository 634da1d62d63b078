// What a person works in a page, and what is stored to work it again. Stored controls outlive releases.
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

/** How many elements around a control are read. The reviewer's click waits for that. */
const MAX_READ = 600;
/** How many elements the searches for its selector may visit in all. */
const MAX_SEARCHED = 60_000;
const MAX_TRIGGERS = 3;

/** Where a scroller was scrolled to. */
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
  /** Of the scrollers around it, outermost first. */
  scrolls: Scroll[];
  /** What the pointer may have opened it with, outermost first. */
  triggers?: Locator[];
  /** Where it was pressed, as fractions of its box. */
  pressed?: Point;
  button?: 'right';
  clicks?: 2;
  /** The values of the options chosen. */
  values?: string[];
  /** How many digits a secret value had, if it was a number. */
  digits?: number;
  /** The control itself, if this is the frame around it. */
  inner?: Control;
}

const hostsAndSelf = (element: Element | null): Element[] =>
  element ? [...hostsAndSelf(hostOf(element)), element] : [];

function quickSelector(element: Element): string {
  if (!element.isConnected) return nameOf(element);
  return selectorFor(element, Math.max(2, MAX_SEARCHED / document.getElementsByTagName('*').length));
}

/** Like a pin's, at a cost that does not grow with the page. What is large, or has gone, gets only a selector. */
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
 * What may have shown `element` when the pointer passed over it, outermost first: the control passed before entering its
 * menu, or else the part of its row that was entered first. `hovered` is the pointer's path, oldest first.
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
