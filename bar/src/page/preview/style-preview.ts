// Previews styles with a finished animation, which writes no attribute and wins over the element's inline style.
// An animation loses to `!important`, so such properties are also set by a style sheet of our own.
import { readable } from '../appearance/colours';
import { rootOf } from '../dom/tree';

const camelCase = (property: string) => property.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** A selector that matches only this element, for as long as no element before it is added or removed. */
function positionOf(element: Element): string {
  const parent = element.parentNode;
  if (!parent || parent instanceof Document) return ':root';
  const outer = parent instanceof Element ? positionOf(parent) : ':host';
  return `${outer}>:nth-child(${[...parent.children].indexOf(element) + 1})`;
}

export class StylePreview {
  /** False if the page's own styles win over some of the preview. */
  readonly complete: boolean;
  readonly #root: Document | ShadowRoot;
  #animation?: Animation;
  #sheet?: CSSStyleSheet;
  #selector = '';

  constructor(
    private readonly element: Element,
    styles: Record<string, string>,
  ) {
    this.#root = rootOf(element);
    const entries = Object.entries(styles);
    const read = (property: string) => readable(getComputedStyle(element).getPropertyValue(property));
    const unmet = () => entries.filter(([property, value]) => read(property) !== value);
    this.#withoutTransitions(() => this.#animate(entries));
    const overruled = unmet();
    if (overruled.length > 0) this.#withoutTransitions(() => this.#adoptSheet(overruled));
    this.complete = unmet().length === 0;
  }

  /** Whether the sheet's selector now points at another element. */
  get isStale(): boolean {
    return Boolean(this.#sheet) && this.#selector !== positionOf(this.element);
  }

  undo(): void {
    this.#withoutTransitions(() => {
      this.#animation?.cancel();
      const sheets = this.#root.adoptedStyleSheets;
      if (this.#sheet && sheets.includes(this.#sheet)) sheets.splice(sheets.indexOf(this.#sheet), 1);
    });
  }

  #animate(entries: [string, string][]) {
    const keyframe = Object.fromEntries(entries.map(([property, value]) => [camelCase(property), value]));
    this.#animation = this.element.animate([keyframe, keyframe], { fill: 'both' });
    this.#animation.persist();
    this.#animation.finish();
  }

  #adoptSheet(entries: [string, string][]) {
    this.#selector = positionOf(this.element);
    this.#sheet = new CSSStyleSheet();
    // An `!important` declaration in a layer overrides all those outside layers.
    this.#sheet.replaceSync(`@layer{${this.#selector}{}}`);
    const { style } = (this.#sheet.cssRules[0] as CSSLayerBlockRule).cssRules[0] as CSSStyleRule;
    for (const [property, value] of entries) style.setProperty(property, value, 'important');
    this.#root.adoptedStyleSheets.push(this.#sheet);
  }

  /** Makes a change, and cancels the transitions that it starts before the page gets their events. */
  #withoutTransitions(change: () => void) {
    const animations = () => this.element.getAnimations({ subtree: true });
    const running = new Set(animations());
    change();
    // Cancelling an inherited property's transition can start another in a descendant.
    for (let depth = 0; depth < 10; depth++) {
      const started = animations().filter((one) => one instanceof CSSTransition && !running.has(one));
      if (started.length === 0) return;
      for (const transition of started) transition.cancel();
    }
  }
}
