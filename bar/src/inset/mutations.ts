// Sifts the page's mutations for those that can matter.
import { classesOf } from './selectors';
import type { Scope, Sheets } from './sheets';

/** More changes of `style` than this between two updates are an animation, which is cheaper to poll than to observe. */
const MAX_STYLE_CHANGES = 30;
const MAX_CLASS_NAMES = 5000;

export interface MutationListener {
  /** The element is new, or other rules may now place it or something below it. */
  tree(element: Element, added: boolean): void;
  /** Some attribute of it has changed. */
  touched(element: Element): void;
  /** A batch of mutations has been reported. */
  done(): void;
}

export class Mutations {
  readonly #structure = new MutationObserver((records) => this.#onMutations(records));
  readonly #styles = new MutationObserver((records) => this.#onStyleMutations(records));
  #restyled: Element[] = [];
  #attributeCount = 0;
  /** For each value of the class attribute, its classes that rules about placing name. */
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

  /** Gives the elements whose `style` may have changed since the last call, and catches up with the sheets. */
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
      // The parser tells of every node, and nearly all are inside one that will be searched anyway.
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
