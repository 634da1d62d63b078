// Prepares a copy for a screenshot of the whole page or a whole element. It changes styles, so use it only in a copy.
import { rootElement } from '../../document';
import type { Box } from '../../protocol';
import { boxOf } from '../dom/bounds';
import { pageScroller } from '../dom/control';
import type { Tree } from '../dom/tree';
import { elementsInSight } from './surroundings';

/** A smaller scroller is a widget, and not the page's content. */
const MIN_PANE_SHARE = 0.3;
/** The height limit for a pane, because a virtualised list renders as many rows as fit. */
const MAX_PANE_HEIGHT = 30_000;
const REVEALING = ['opacity', 'visibility', 'transform', 'translate', 'scale'];

const hiddenHeight = ({ scrollHeight, clientHeight }: Element) => scrollHeight - clientHeight;
export const isPane = (one: Element) =>
  one !== pageScroller() && hiddenHeight(one) > 1 && /auto|scroll/.test(getComputedStyle(one).overflowY);
const setStyle = (element: Element, name: string, value: string) =>
  (element as HTMLElement).style?.setProperty(name, value, 'important');

/** The scrolling pane that is or contains the element. With no element, the largest pane of a fixed-layout app. */
function paneFor(tree: Tree, element?: Element): Element | undefined {
  if (element) return tree.ancestry(element).find(isPane);
  const area = (one: Element) => boxOf(one).width * Math.min(boxOf(one).height, innerHeight);
  const [pane] = elementsInSight(tree, 0)
    .filter((one) => isPane(one) && area(one) > innerWidth * innerHeight * MIN_PANE_SHARE)
    .sort((a, b) => area(b) - area(a));
  return pane && hiddenHeight(pane) > hiddenHeight(pageScroller()) ? pane : undefined;
}

export class Unfolder {
  /** The elements that were transparent, and may appear on scrolling. */
  readonly #faded = new Set<Element>();
  #pane?: Element;

  constructor(private readonly tree: Tree) {}

  /** Scrolls down by most of a screen, and says whether anything moved. */
  scrollOn(element?: Element): boolean {
    this.#keepRevealed();
    this.#pane ??= paneFor(this.tree, element);
    const scroller = this.#pane ?? pageScroller();
    const before = scroller.scrollTop;
    scroller.scrollTo({ top: before + scroller.clientHeight * 0.9, behavior: 'instant' });
    return scroller.scrollTop !== before;
  }

  /** Makes the pane as tall as its content, scrolls back to the top, and gives the element's box or the page's. */
  unfold(element?: Element): Box {
    this.#keepRevealed();
    const root = rootElement();
    for (const one of this.#pane ? this.tree.ancestry(this.#pane) : []) {
      const height = Math.min(boxOf(one).height + hiddenHeight(one), MAX_PANE_HEIGHT);
      if (one !== root && hiddenHeight(one) > 1) setStyle(one, 'min-height', `${height}px`);
    }
    for (const one of [this.#pane, pageScroller()]) one?.scrollTo({ top: 0, left: 0, behavior: 'instant' });
    const pane = this.#pane && boxOf(this.#pane);
    const height = Math.max(pageScroller().scrollHeight, pane ? pane.y + pane.height : 0);
    if (pane) setStyle(root, 'min-height', `${height}px`); // A fixed pane does not lengthen the page.
    return element ? boxOf(element) : { x: 0, y: 0, width: 0, height };
  }

  /** Sections that fade in on scrolling often fade out again when they leave the screen. */
  #keepRevealed(): void {
    this.tree.walk((element) => {
      const style = getComputedStyle(element);
      if (style.opacity === '0') this.#faded.add(element);
      else if (style.opacity === '1' && this.#faded.delete(element)) {
        // An animation overrides inline styles that a script sets later.
        const revealed = Object.fromEntries(REVEALING.map((name) => [name, style.getPropertyValue(name)]));
        element.animate([revealed, revealed], { fill: 'forwards' });
      }
      return true;
    });
  }
}
