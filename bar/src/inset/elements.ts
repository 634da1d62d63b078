// Keeps an override on every element whose position or size depends on the viewport.
import { rootElement } from '../document';
import { createContainerFinder, parentOf } from './container';
import { type Change, override } from './overrides';
import { inlineCorrections, mayNeedCorrecting, placement, type Role } from './placement';
import { propagatesBackground } from './root';
import { shortenScriptHeight } from './script-heights';
import { hasOwnTop, isDrawnOverWindow, isMeasured, isOffscreen, isOverlay } from './script-placed';
import type { Sheets } from './sheets';
import { INSET } from './units';

const INLINE_PLACED = /fixed|sticky|absolute|top|inset/;

export class Elements {
  #inset = 0;
  /** Kept separate from the root's other overrides, because removing it even briefly would restyle the whole page. */
  #insetProperty: Animation | undefined;
  /** Elements that have an override, or may need one later even if their own `position` does not change. */
  readonly #followed = new Map<Element, Animation[]>();
  /** The followed elements at or below each element. */
  #below = new Map<Element, Element[]>();

  constructor(private readonly sheets: Sheets) {}

  get inset(): number {
    return this.#inset;
  }

  /** Also call this for a new root element. It updates only the root and the elements that are already followed. */
  setInset(pixels: number): void {
    const root = rootElement();
    this.#inset = pixels;
    this.#insetProperty?.cancel();
    this.#insetProperty = root && pixels ? override(root, { set: { [INSET]: `${pixels}px` } }) : undefined;
    if (root) this.update(new Set([root, ...this.#followed.keys()]));
  }

  follows = (element: Element) => this.#followed.has(element);
  under = (element: Element) => this.#below.get(element);

  /** Whether it is worth computing the element's style. */
  mayMatter(element: Element): boolean {
    const name = element.localName;
    const style = element.getAttribute('style');
    return (
      (style !== null && (INLINE_PLACED.test(style) || mayNeedCorrecting(style))) ||
      this.sheets.placed.matches(element, name) ||
      this.sheets.awaitsCopy ||
      name === 'dialog' ||
      name === 'body' ||
      element.hasAttribute('popover')
    );
  }

  /** Recomputes the overrides for these elements. */
  update(elements: Set<Element>): void {
    // The page can cancel our animations along with its own.
    if (this.#insetProperty?.playState === 'idle') this.#insetProperty.finish();
    for (const [element, [first]] of this.#followed) {
      if (!element.isConnected || first?.playState === 'idle') elements.add(element);
    }
    if (elements.size === 0) return;
    // A popup that may be anchored to another element is updated once the others are in place.
    const { false: plain = [], true: withOwnTop = [] } = Object.groupBy(elements, (element) => `${hasOwnTop(element)}`);
    this.#update(plain);
    this.#update(withOwnTop);
    for (const element of elements) {
      const animation = this.follows(element) && shortenScriptHeight(element, this.#inset);
      if (animation) this.#followed.get(element)?.push(animation);
    }

    this.#below = new Map();
    for (const element of this.#followed.keys()) {
      for (let above: Element | null = element; above; above = parentOf(above)) {
        const list = this.#below.get(above);
        if (list) list.push(element);
        else this.#below.set(above, [element]);
      }
    }
  }

  // Reads and writes are batched, so that styles are computed only a few times. Nothing may force a layout while the
  // overrides are removed: scroll containers would grow and lose their scroll position.
  #update(elements: Element[]) {
    const containerOf = createContainerFinder();
    const roles = new Map<Element, Role | 'none'>();
    for (const element of elements) {
      const role = this.#inset > 0 && element.isConnected && this.#roleOf(element, containerOf);
      if (role) roles.set(element, role);
    }
    for (const element of elements) {
      for (const animation of this.#followed.get(element) ?? []) animation.cancel();
      this.#followed.delete(element);
      if (roles.has(element)) this.#followed.set(element, []);
    }
    for (const element of roles.keys()) {
      const corrections = isOffscreen(element)
        ? []
        : [...(this.sheets.crossOrigin?.correctionsOn(element) ?? []), ...inlineCorrections(element)];
      const set = Object.fromEntries(corrections.map(({ property, value }) => [property, value]));
      if (propagatesBackground(element)) set['background-origin'] = 'content-box';
      this.#apply(element, { set });
    }
    const placements = [...roles].flatMap(([element, role]) =>
      role === 'none' ? [] : [[element, placement(element, role, this.#inset)] as const],
    );
    for (const [element, change] of placements) this.#apply(element, change);
  }

  #apply(element: Element, change: Change) {
    const animation = override(element, change);
    if (animation) this.#followed.get(element)?.push(animation);
  }

  /** Returns `none` for an element that must be followed but does not need to be moved now. */
  #roleOf(element: Element, containerOf: ReturnType<typeof createContainerFinder>): Role | 'none' | false {
    if (element === rootElement()) return 'root';
    const style = getComputedStyle(element);
    const { position } = style;
    const otherwise =
      (element === document.body ||
        mayNeedCorrecting(element.getAttribute('style') ?? '') ||
        !!this.sheets.crossOrigin?.appliesTo(element)) &&
      'none';
    if (position === 'static' || position === 'relative') return otherwise;

    const container = containerOf(element, position);
    if (position === 'sticky') return container ? otherwise : 'sticky';
    if (container && position === 'fixed') return 'none';
    if (container) {
      const carried = hasOwnTop(element) && isOverlay(container, this.#inset) && isMeasured(element, 0, this.#inset);
      return carried ? 'carried' : otherwise;
    }
    if (position === 'fixed' && isDrawnOverWindow(element)) return 'drawn';
    // Scripts often show, measure and position a hidden popup in one step, and would include our offset.
    if (position === 'absolute' && !element.checkVisibility()) return 'none';
    if (isOffscreen(element) || this.sheets.anchored.matches(element)) return 'measured';
    if (style.getPropertyValue('position-area') !== 'none' || /anchor\(/.test(element.getAttribute('style') ?? ''))
      return 'none';
    return hasOwnTop(element) && isMeasured(element, position === 'fixed' ? 0 : -scrollY, this.#inset)
      ? 'measured'
      : 'viewport';
  }
}
