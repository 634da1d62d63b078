// Heuristics that detect elements positioned by a script. A script that puts a menu next to a button measures the
// button's real position, which already includes the bar's height, so the menu must not be moved again.
import { isLoaded, rootElement } from '../document';

/** The largest distance in px between a popup and its anchor. */
const MAX_GAP = 12;
const ANCHORS = ':hover,:focus,[aria-expanded=true],[aria-describedby],button,header,nav';
const POPUP = '[role=menu],[role=listbox],[role=tooltip]';

const decisions = new WeakMap<Element, [top: string, measured: boolean]>();
const styleOf = (element: Element) => (element as Partial<HTMLElement>).style;
/** The px in `12px` or in `calc(12px + var(--offset))`. */
const pixels = (length = '') => Number(/^(?:calc\()?(-?[\d.]+)px/.exec(length)?.[1] ?? 0);

const isGap = (gap: number) => gap >= -1 && gap <= MAX_GAP;
const isUnder = (a: DOMRect, b: DOMRect) => a.left < b.right && a.right > b.left && isGap(a.top - b.bottom);
/** Side by side, with their tops, middles or bottoms in line. */
const isBeside = (a: DOMRect, b: DOMRect) =>
  (isGap(a.left - b.right) || isGap(b.left - a.right)) &&
  [0, 0.5, 1].some((part) => Math.abs(a.y + a.height * part - b.y - b.height * part) <= 1);

/** The position of the last press, which is the anchor of a context menu. */
let press: DOMRect | undefined;
export function notePress({ clientX, clientY }: PointerEvent): void {
  press = new DOMRect(clientX, clientY);
}

/** Whether the inline style has a top that a script may have measured. A top on the body is a scroll offset instead. */
export const hasOwnTop = (element: Element) => element !== document.body && pixels(styleOf(element)?.top) !== 0;

/** Libraries keep a popup far above the page until they have measured it there. */
export function isOffscreen(element: Element): boolean {
  const top = styleOf(element)?.top ?? '';
  // A page whose scrolling is locked behind a dialog also has a negative top, but rarely a round number.
  if (top.endsWith('px')) return element !== document.body && /^-(9{3,}|\d+000)px/.test(top);
  return Number.parseFloat(top) <= -200;
}

/** Whether the element is at the top edge and then moved by an inline transform, as Popper and Floating UI do. */
export function isTranslated(element: Element, top: string): boolean {
  const style = styleOf(element);
  const y =
    /translate(?:3d)?\([^,]+, ([\d.]+)px/.exec(style?.transform ?? '') ?? / ([\d.]+)px/.exec(style?.translate ?? '');
  return top === '0px' && Number(y?.[1]) > 0;
}

/** Whether an element with an inline top is already in the right position. `origin` is the viewport y of `top: 0`. */
export function isMeasured(element: Element, origin: number, inset: number): boolean {
  const style = styleOf(element) as CSSStyleDeclaration;
  const known = decisions.get(element);
  // Reuse the decision: the anchors change with the hover, and the element must not jump when they do.
  if (known?.[0] === style.top) return known[1];

  const box = element.getBoundingClientRect();
  const top = origin + pixels(style.top);
  const anchors = [...new Set([document, element.getRootNode() as ParentNode])]
    .flatMap((scope) => [...scope.querySelectorAll(ANCHORS)])
    .filter((anchor) => !element.contains(anchor))
    .map((anchor) => anchor.getBoundingClientRect())
    .filter(({ height }) => height > 0);
  if (press) anchors.push(press);
  // A banner or toast has no inline left, and is above or beside other elements only by coincidence.
  const hasOwnLeft = pixels(style.left) !== 0;
  const touches = (y: number) => {
    const popup = new DOMRect(box.x, y, box.width, box.height);
    return anchors.some(
      (anchor) => isUnder(popup, anchor) || (hasOwnLeft && (isUnder(anchor, popup) || isBeside(popup, anchor))),
    );
  };

  const [asItIs, movedDown] = [touches(top), touches(top + inset)];
  // A style attribute from markup rarely matches the browser's serialization, but one set by a script always does.
  const byScript = element.getAttribute('style') === style.cssText;
  // Round numbers are usually written by hand. A script can produce them by chance, so ignore them after a press, which
  // may have opened a popup or dragged a panel.
  const isRound = !press && [8, 10].some((step) => pixels(style.top) % step === 0 && pixels(style.left) % step === 0);
  const looksMeasured =
    element.matches(POPUP) || (byScript && pixels(style.top) >= inset && hasOwnLeft && (asItIs || !isRound));
  const measured = asItIs === movedDown ? looksMeasured : asItIs && (byScript || isLoaded());
  if (box.height > 0) decisions.set(element, [style.top, measured]);
  return measured;
}

/** Whether the element is an SVG drawn in window coordinates, such as a guided tour's backdrop with a hole in it. */
export function isDrawnOverWindow(element: Element): boolean {
  if (!(element instanceof SVGSVGElement)) return false;
  const outline = element.getAttribute('viewBox') ?? element.querySelector('path')?.getAttribute('d');
  const numbers = outline?.match(/[\d.]+/g)?.map(Number) ?? [];
  return numbers.includes(innerWidth) && numbers.includes(innerHeight);
}

/**
 * Whether the element is a fixed layer that covers the viewport and has no in-flow content. Its children are positioned
 * as if against the viewport itself.
 */
export function isOverlay(element: Element, inset: number): boolean {
  if (getComputedStyle(element).position !== 'fixed') return false;
  const { top, width, height } = element.getBoundingClientRect();
  const inFlow = (child: Element) => child.clientHeight > 0 && !/absolute|fixed/.test(getComputedStyle(child).position);
  return (
    Math.abs(top - inset) < 1 &&
    height >= innerHeight - inset - 1 &&
    width >= rootElement().clientWidth - 1 &&
    ![...(element.shadowRoot ?? element).children].some(inFlow)
  );
}
