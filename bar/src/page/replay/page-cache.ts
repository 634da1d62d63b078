// Lets comments that were written in the same page state share the data that is read from the page.
import { stateSelectorOf } from '../appearance/state-rules';
import { StyleCache } from '../appearance/style-cache';
import { FRAMES, type Tree } from '../dom/tree';
import { Finder } from './finder';
import { hoveredElements } from './pointer';

/** The browser may give these elements a hover style even if the page has no rule for it. */
const DRAWN_BY_BROWSER = `button,input,select,textarea,label,summary,video,audio,${FRAMES}`;

const mayScroll = (element: Element) =>
  element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;

/** Caches what has been read from a copy's page. Any change other than hover invalidates it. */
export class PageCache {
  #read?: { finder: Finder; styles: StyleCache; id: string };
  readonly #observer = new MutationObserver(() => this.clear());

  constructor(private readonly tree: Tree) {}

  get finder(): Finder {
    return this.#current().finder;
  }

  get styles(): StyleCache {
    return this.#current().styles;
  }

  /** See `Location.drawing`. */
  drawing(): string | undefined {
    // Animations and iframes can change what is drawn between two pins, with no change to this DOM.
    if (window.length > 0 || document.getAnimations().some(({ playState }) => playState === 'running'))
      return undefined;
    const { styles, id } = this.#current();
    const hovered = hoveredElements(this.tree);
    // A custom element may have rules of its own in a closed shadow root.
    const mayHaveOwnStyle = (one: Element) =>
      one.matches(DRAWN_BY_BROWSER) || !!this.tree.shadow(one) || one.localName.includes('-');
    const mayBeOnScrollbar = !!hovered[0] && mayScroll(hovered[0]);
    if (mayBeOnScrollbar || hovered.some(mayHaveOwnStyle)) return undefined;
    return document.querySelector(stateSelectorOf(document, styles.stateSelectors)) ? undefined : id;
  }

  /** Call this whenever page scripts may have run. The observer misses changes in shadow roots and style sheets. */
  clear(): void {
    this.#read = undefined;
    this.#observer.disconnect();
  }

  #current() {
    if (this.#observer.takeRecords().length > 0) this.clear();
    if (!this.#read) {
      this.#read = { finder: new Finder(this.tree), styles: new StyleCache(), id: `${Math.random()}` };
      this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    return this.#read;
  }
}
