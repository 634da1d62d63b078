// Filters the page's mutations down to those that can affect the inset.
import { classesOf } from './selectors';
import type { Scope, Sheets } from './sheets';

/**
 * More `style` changes than this between two updates count as an animation, which is cheaper to poll than to observe.
 */
const MAX_STYLE_CHANGES = 30;
const MAX_CLASS_NAMES = 5000;

export interface MutationListener {
  /** The element is new, or different rules may now position it or its descendants. */
  tree(element: Element, added: boolean): void;
  /** One of the element's attributes has changed. */
  touched(element: Element): void;
  /** A batch of mutations has been reported. */
  done(): void;
}

export class Mutations {
  readonly #structure = new MutationObserver((records) => this.#onMutations(records));
  readonly #styles = new MutationObserver((records) => this.#onStyleMutations(records));
  #restyled: Element[] = [];
  #attributeCount = 0;
  /** Caches, for each value of the class attribute, the classes that appear in positioning rules. */
  readonly #placingClasses = new Map<string | null, string>();
  #nameCount = 0;

  constructor(
    private readonly sheets: Sheets,
    private readonly listener: MutationListener,
  ) {}

  observe(scope: Scope): void {
    const attributeFilter = [...this.sheets.attributes];
    this.#structure.observe(scope, { subtree: true, childList: true, attributeFilter, attributeOldValue: true });
    this.#styles.observe(scope, { subtree: true, attributeFilter: ['style'] });
  }

  /**
   * Returns the elements whose `style` may have changed since the last call. Also starts to observe any new attributes
   * that the sheets depend on.
   */
  takeRestyled(scopes: Set<Scope>): Element[] {
    const animating = this.#restyled.length > MAX_STYLE_CHANGES;
    const restyled = animating
      ? [...scopes].flatMap((scope) => [...scope.querySelectorAll('[style]')])
      : this.#restyled;
    this.#restyled = [];
    if (animating || this.#attributeCount !== this.sheets.attributes.size)
      for (const scope of scopes) this.observe(scope);
    this.#attributeCount = this.sheets.attributes.size;
    return restyled;
  }

  #onStyleMutations(records: MutationRecord[]) {
    for (const { target } of records.slice(0, MAX_STYLE_CHANGES + 1)) this.#restyled.push(target as Element);
    if (this.#restyled.length > MAX_STYLE_CHANGES) this.#styles.disconnect();
    this.listener.done();
  }

  #onMutations(records: MutationRecord[]) {
    let newest: Element | undefined;
    for (const record of records) {
      const target = record.target as Element;
      // The parser reports every node, and nearly all of them are inside an element that will be searched anyway.
      if (newest?.contains(target)) continue;
      const { attributeName } = record;
      if (attributeName === null) {
        const added = record.addedNodes;
        for (let i = 0; i < added.length; i++) {
          const node = added[i];
          if (!(node instanceof Element)) continue;
          newest = node;
          this.listener.tree(node, true);
        }
        continue;
      }
      this.listener.touched(target);
      if (attributeName !== 'class' || this.#placing(record.oldValue) !== this.#placing(target.getAttribute('class'))) {
        this.listener.tree(target, false);
      }
    }
    this.listener.done();
  }

  #placing(className: string | null): string {
    const { placed, containers } = this.sheets;
    const nameCount = placed.names.size + containers.names.size;
    if (nameCount !== this.#nameCount || this.#placingClasses.size > MAX_CLASS_NAMES) this.#placingClasses.clear();
    this.#nameCount = nameCount;
    let classes = this.#placingClasses.get(className);
    if (classes === undefined) {
      classes = `${classesOf(className).filter((name) => placed.names.has(name) || containers.names.has(name))}`;
      this.#placingClasses.set(className, classes);
    }
    return classes;
  }
}
