// Reading computed styles takes most of a comparison's time, and between two pins usually only the pointer moves.
import { type Root, rootOf, type Tree } from '../dom/tree';
import type { Item, Style } from './snapshot';

/** An element's computed styles, and those of its ::before and ::after. Nothing changes them once they are read. */
export interface Styles {
  own: Style;
  pseudos: [tag: string, style: Style][];
}

type Reader = (element: Element, item: Omit<Item, 'style'>) => Styles;

/** Caches a page's styles while only the hover state changes. Create a new cache after any other change. */
export class StyleCache {
  /** For `stateRuleTest`. */
  readonly stateSelectors = new Map<Root, string>();
  /** Each element's styles from a time when no rule for hover or focus applied to it. */
  readonly #kept = new WeakMap<Element, { state: string; size: string; styles: Styles }>();

  /** Wraps `read` for one pass over the page, parents first. Every element that a hover may affect is read again. */
  reader(tree: Tree, hasStateStyle: (element: Element) => boolean, read: (element: Element) => Styles): Reader {
    /** The elements whose styles may differ from the cache. Their children may inherit the change, or be resized. */
    const affected = new Set<Element | null>();
    return (element, { state, box }) => {
      const [kept, size] = [this.#kept.get(element), `${box.width} ${box.height}`];
      // `hasStateStyle` does not follow rules that cross a shadow boundary, such as :host(:hover) and ::part().
      const usesShadow = rootOf(element) !== document || !!tree.shadow(element);
      if (affected.has(tree.parent(element)) || usesShadow || hasStateStyle(element) || (kept && kept.size !== size)) {
        affected.add(element);
        return read(element);
      }
      if (kept?.state === state) return kept.styles;
      const styles = read(element);
      if (!kept) this.#kept.set(element, { state, size, styles });
      // The browser's own style sheet has rules for hover too.
      else if (JSON.stringify(kept.styles) !== JSON.stringify(styles)) affected.add(element);
      return styles;
    };
  }
}
