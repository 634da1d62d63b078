import { confirmBySelector, locate } from '../../anchor/locate';
import { Outline } from '../../anchor/outline';
import type { AnchorPath, Step } from '../../anchor/stored';
import { FRAMES, type Root, type Tree } from '../dom/tree';

export interface Found {
  element: Element;
  /** If `element` is a frame, the rest of the path to find inside it. */
  remaining?: AnchorPath;
}

/** Finds elements in the same way as for pins. It caches each root, so create a new Finder if the page may change. */
export class Finder {
  readonly #outlines = new Map<Root, Outline>();
  readonly #found = new Map<string, Found | undefined>();

  constructor(private readonly tree: Tree) {
    tree.forgetMisses();
  }

  /** `loosely` falls back on the selector alone. Use it only when finding the wrong element would do no harm. */
  async find(target: AnchorPath, loosely = false): Promise<Found | undefined> {
    const key = JSON.stringify([target, loosely]);
    if (!this.#found.has(key)) this.#found.set(key, await this.#search(target, loosely));
    return this.#found.get(key);
  }

  async #search(target: AnchorPath, loosely: boolean): Promise<Found | undefined> {
    let root: Root | undefined = document;
    for (const [index, step] of target.steps.entries()) {
      const steps = target.steps.slice(index + 1);
      // A shadow host or a frame may match loosely, because the element inside must still match by itself.
      const element: Element | undefined = root && this.#findIn(root, step, loosely || steps.length > 0);
      if (!element) return undefined;
      if (steps.length === 0) return { element };
      if (element.matches(FRAMES)) return { element, remaining: { ...target, steps } };
      root = await this.tree.open(element);
    }
    return undefined;
  }

  #findIn(root: Root, step: Step, loosely: boolean): Element | undefined {
    const match = step.fingerprint && (confirmBySelector(root, step) ?? locate(this.#outline(root), step.fingerprint));
    if (match || (step.fingerprint && !loosely)) return match?.element;
    const [only, another] = root.querySelectorAll(step.selector);
    return another ? undefined : only;
  }

  #outline(root: Root): Outline {
    const outline = this.#outlines.get(root) ?? new Outline(root, this.tree.owns);
    this.#outlines.set(root, outline);
    return outline;
  }
}
