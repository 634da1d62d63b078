// A script that puts a menu beside its button measures the button where it is, bar included, so the menu must not be moved
// again. Nothing marks such an element: these are the signs.
import { isLoaded, rootElement } from '../document';

/** How far from its anchor a popup may stand. */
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

/** Where the last press was, which is the anchor of a context menu. */
let press: DOMRect | undefined;
export function notePress({ clientX, clientY }: PointerEvent): void {
  press = new DOMRect(clientX, clientY);
}

/** Whether the element's own style gives it a top that may have been measured. A body's is where it was scrolled to. */
export const hasOwnTop = (element: Element) => element !== document.body && pixels(styleOf(element)?.top) !== 0;

/** Libraries keep a popup far above the page until they have measured it there. */
export function isOffscreen(element: Element): boolean {
  const top = styleOf(element)?.top ?? '';
  // A page that is held still behind a dialog has a negative top too, but seldom a round one.
  if (top.endsWith('px')) return element !== document.body && /^-(9{3,}|\d+000)px/.test(top);
  return Number.parseFloat(top) <= -200;
}

/** Whether it is pinned to the corner and then moved by a transform of its own, as Popper and Floating UI do. */
export function isTranslated(element: Element, top: string): boolean {
  const style = styleOf(element);
  const y =
    /translate(?:3d)?\([^,]+, ([\d.]+)px/.exec(style?.transform ?? '') ?? / ([\d.]+)px/.exec(style?.translate ?? '');
  return top === '0px' && Number(y?.[1]) > 0;
}

/** Whether an element with its own top, counted from `origin` in the viewport, is already where it belongs. */
export function isMeasured(element: Element, origin: number, inset: number): boolean {
  const style = styleOf(element) as CSSStyleDeclaration;
  const known = decisions.get(element);
  // What the pointer is on changes, and the element must not jump when it does.
  if (known?.[0] === style.top) return known[1];

  const box = element.getBoundingClientRect();
  const top = origin + pixels(style.top);
  const anchors = [...new Set([document, element.getRootNode() as ParentNode])]
    .flatMap((scope) => [...scope.querySelectorAll(ANCHORS)])
    .filter((anchor) => !element.contains(anchor))
    .map((anchor) => anchor.getBoundingClientRect())
    .filter(({ height }) => height > 0);
  if (press) anchors.push(press);
  // A banner or a toast has no left of its own, and is above or beside whatever happens to be there.
  const hasOwnLeft = pixels(style.left) !== 0;
  const touches = (y: number) => {
    const popup = new DOMRect(box.x, y, box.width, box.height);
    return anchors.some(
      (anchor) => isUnder(popup, anchor) || (hasOwnLeft && (isUnder(anchor, popup) || isBeside(popup, anchor))),
    );
  };

  const [asItIs, movedDown] = [touches(top), touches(top + inset)];
  // Markup is seldom spelled exactly as the browser writes a script's styles.
  const byScript = element.getAttribute('style') === style.cssText;
  // People write round numbers. So do scripts by chance, but a popup or a dragged panel follows a press.
  const isRound = !press && [8, 10].some((step) => pixels(style.top) % step === 0 && pixels(style.left) % step === 0);
  const looksMeasured =
    element.matches(POPUP) || (byScript && pixels(style.top) >= inset && hasOwnLeft && (asItIs || !isRound));
  const measured = asItIs === movedDown ? looksMeasured : asItIs && (byScript || isLoaded());
  if (box.height > 0) decisions.set(element, [style.top, measured]);
  return measured;
}

/** Whether it is an SVG in the window's own coordinates, such as the backdrop with a hole that a guided tour draws. */
export function isDrawnOverWindow(element: Element): boolean {
  if (!(element instanceof SVGSVGElement)) return false;
  const outline = element.getAttribute('viewBox') ?? element.querySelector('path')?.getAttribute('d');
  const numbers = outline?.match(/[\d.]+/g)?.map(Number) ?? [];
  return numbers.includes(innerWidth) && numbers.includes(innerHeight);
}

/** Whether it is an empty layer over the whole viewport, whose children are placed as if against the viewport itself. */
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
