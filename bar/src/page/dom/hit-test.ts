// Finds the element that a person sees under the pointer. That may differ from the browser's hit test, which finds the
// element that would get the click.
import { countUpTo } from '../../anchor/excerpt';
import { rootElement, viewportBox } from '../../document';
import { boundsOf, isShown } from './bounds';
import { contains, type Point } from './box';
import { hostOf, type Root, rootOf, type Tree } from './tree';
import { elementsWithin } from './within';

const DRAWS_ITSELF = /^(img|video|canvas|iframe|frame|embed|object|input|textarea|select|progress|meter|audio|hr)$/;
/** How long the list of elements that ignore the pointer is cached while the pointer moves. */
const SCAN_FRESH_MS = 1000;
/**
 * On a page with more elements only the viewport is scanned, which can miss an element positioned far from its parent.
 */
const MAX_SCANNED = 5000;

export class HitTester {
  #unhittable: Element[] = [];
  #inert = new Set<Element>();
  #scannedAt = -Infinity;

  constructor(private readonly tree: Tree) {}

  /** The element seen at `point`. `fresh` scans the page again, however recent the last scan. */
  async at(point: Point, fresh = false): Promise<Element | undefined> {
    // A host with a closed root looks empty until `tree.open` has found that root.
    for (let root: Root | undefined = document; root; ) {
      const top: Element | null = root.elementFromPoint(point.x, point.y);
      root = top && rootOf(top) === root ? await this.tree.open(top) : undefined;
    }
    if (fresh || performance.now() - this.#scannedAt > SCAN_FRESH_MS) this.#scan();
    // A closed root's content, such as a dialog, may be drawn outside its host's box.
    const top = document.elementFromPoint(point.x, point.y);
    if (top && !this.tree.shadow(top) && (await this.tree.open(top))) this.#scan();
    for (;;) {
      const element = this.#choose(point);
      // A slot only displays text that belongs to its host.
      if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return hostOf(element) ?? element;
      if (!element || this.tree.shadow(element) || !(await this.tree.open(element))) return element;
      this.#scan();
    }
  }

  /** Lists the elements that can be seen but not hit, being inert or having `pointer-events: none`. */
  #scan() {
    this.#unhittable = [];
    this.#inert.clear();
    const hasModal = document.querySelector('dialog:modal');
    const scan = (element: Element) => {
      const style = getComputedStyle(element);
      if (style.display === 'none') return false;
      const parent = this.tree.parent(element);
      const inherits = parent ? this.#inert.has(parent) && !(hasModal && element.matches(':modal')) : hasModal;
      const inert = inherits || element.hasAttribute('inert') || style.getPropertyValue('interactivity') === 'inert';
      if (inert) this.#inert.add(element);
      if (inert || style.pointerEvents === 'none') this.#unhittable.push(element);
      return true;
    };
    const root = rootElement();
    if (countUpTo(root, MAX_SCANNED) <= MAX_SCANNED) this.tree.walk(scan);
    else elementsWithin(this.tree, root, viewportBox(), MAX_SCANNED).forEach(scan);
    this.#scannedAt = performance.now();
  }

  #choose(point: Point): Element | undefined {
    const unhittable = this.#unhittable.filter((one) => {
      if (!covers(one, point)) return false;
      const { visible } = boundsOf(this.tree, one);
      return visible && contains(visible, point);
    });
    // Enable pointer events on the opaque elements briefly, so that the browser reports their stacking order. An
    // animation does this without changing the DOM.
    const overrides = unhittable
      .filter((one) => !this.#inert.has(one) && isSolid(one))
      .map((one) => one.animate({ pointerEvents: ['auto', 'auto'] }, 1000));
    const stack = this.#stack(document, point).filter((element) => !unhittable.includes(element) || isSolid(element));
    for (const override of overrides) override.cancel();

    const hit = this.#uppermost(stack, point) ?? document.body ?? rootElement() ?? undefined;
    const inside = unhittable.filter((one) => one !== hit && this.tree.ancestry(one).includes(hit));
    return inside.findLast(isSolid) ?? inside.findLast(paints) ?? inside.findLast((one) => !isEmpty(one)) ?? hit;
  }

  /** Everything at the point, topmost first, through shadow roots. */
  #stack(root: Root, point: Point, entered = new Set<Root>()): Element[] {
    entered.add(root);
    const found = root.elementsFromPoint(point.x, point.y).flatMap((element) => {
      if (this.tree.owns(element)) return [];
      const shadow = this.tree.shadow(element);
      if (!shadow || entered.has(shadow)) return element;
      const within = this.#stack(shadow, point, entered).filter((inner) => isInside(inner, shadow));
      return [...within, element];
    });
    // A backdrop, or a link stretched by a pseudo-element, is hit outside its element's box.
    return found.filter((element) => covers(element, point) || hasTextAt(element, point));
  }

  /** The top of the stack, unless that element is transparent and covers another one. */
  #uppermost(stack: Element[], point: Point): Element | undefined {
    const [top] = stack;
    if (!top || top === rootElement()) return undefined;
    const around = this.tree.ancestry(top);
    const seen = stack.findIndex((element) => (paints(element) || hasTextAt(element, point)) && isShown(element));
    const beneath = stack.slice(0, seen < 0 ? undefined : seen + 1).filter((element) => !around.includes(element));
    if (beneath.includes(stack[seen] as Element)) return stack[seen];
    return (seen !== 0 && isEmpty(top) && beneath[0]) || top;
  }
}

function isInside(element: Element, root: Root): boolean {
  const host = hostOf(element);
  return rootOf(element) === root || (host !== null && isInside(host, root));
}

const covers = (element: Element, point: Point) =>
  // A stroke reaches past an SVG shape's box.
  contains(element.getBoundingClientRect(), point, element instanceof SVGGeometryElement ? 8 : 0);

const isEmpty = (element: Element) => element.childElementCount === 0 && !element.textContent?.trim();

const ownTexts = (element: Element) =>
  [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());

/** Text may overflow its element's box. */
function hasTextAt(element: Element, point: Point): boolean {
  const range = new Range();
  return ownTexts(element).some((text) => {
    range.selectNode(text);
    return contains(range.getBoundingClientRect(), point);
  });
}

/** The alpha of a computed colour: `rgb(0, 0, 0)`, `rgba(0, 0, 0, 0.5)` or `oklch(0 0 0 / 0.5)`. */
const alpha = (colour: string) => Number(/(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1);

/** Whether the element is opaque or has text. This is true of a tooltip, but not of a gradient over the page. */
export function isSolid(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return ownTexts(element).length > 0 || alpha(backgroundColor) * Number(opacity) > 0.8;
}

export function paints(element: Element): boolean {
  if (element instanceof SVGElement) return !/^(svg|g|foreignObject)$/.test(element.localName) && hasPaint(element);
  if (DRAWS_ITSELF.test(element.localName) || ownTexts(element).length > 0) return true;
  const style = getComputedStyle(element);
  return (
    alpha(style.backgroundColor) > 0 ||
    style.backgroundImage !== 'none' ||
    style.borderWidth !== '0px' ||
    // An icon font's glyph.
    /^"[^"]/.test(getComputedStyle(element, '::before').content)
  );
}

function hasPaint(shape: Element): boolean {
  const { fill, stroke } = getComputedStyle(shape);
  return [fill, stroke].some((paint) => paint !== 'none' && alpha(paint) > 0);
}
