// Walks the page through its shadow roots, closed ones too.
import type { Driver } from '../driver/driver';
import type { Scope } from './sheets';

export class Scopes {
  readonly all = new Set<Scope>([document]);
  readonly #closed = new WeakMap<Element, ShadowRoot | null>();
  /** Whether elements of a name have closed roots, going by the first. Asking about each would be slow. */
  readonly #closedByName = new Map<string, Promise<boolean> | false>([['gloss-bar', false]]);

  constructor(
    private readonly driver: Driver,
    private readonly onScope: (scope: ShadowRoot) => void,
    private readonly onClosedRoot: (host: Element) => void,
  ) {}

  /** Visits `top` and every element below it. */
  walk(top: Element, visit: (element: Element, isHost: boolean) => void): void {
    this.#enter(top, visit);
    if (top.firstElementChild) this.#enterAll(top, visit);
  }

  forgetRemoved(): void {
    for (const scope of this.all) if (!scope.isConnected) this.all.delete(scope);
  }

  #enterAll(parent: ParentNode, visit: (element: Element, isHost: boolean) => void) {
    const elements = parent.querySelectorAll('*');
    // Several times faster than a NodeList's iterator.
    for (let i = 0, count = elements.length; i < count; i++) this.#enter(elements[i] as Element, visit);
  }

  #enter(element: Element, visit: (element: Element, isHost: boolean) => void) {
    const root = element.shadowRoot ?? this.#closedRootOf(element);
    if (root && !this.all.has(root)) {
      this.all.add(root);
      this.onScope(root);
    }
    visit(element, !!root);
    if (root) this.#enterAll(root, visit);
  }

  #closedRootOf(element: Element): ShadowRoot | null {
    const name = element.localName;
    const custom = name.includes('-');
    // Besides custom elements, a widget's root is most often on an empty <div> of the body's.
    if (custom ? this.#closedByName.get(name) === false : name !== 'div' || !isEmptyInBody(element)) return null;
    const known = this.#closed.get(element);
    if (known !== undefined || document.readyState === 'loading') return known ?? null;
    const defined = custom && element.matches(':defined');
    if (custom && !defined && !isEmptyInBody(element)) return null;

    this.#closed.set(element, null);
    const first = this.#closedByName.get(name);
    if (first) void first.then((closed) => closed && this.#ask(element));
    else {
      const answer = this.#ask(element);
      if (defined) this.#closedByName.set(name, answer);
      void answer.then((closed) => {
        if (!closed && defined) this.#closedByName.set(name, false);
        // It may yet be defined.
        else if (!closed && custom) this.#closed.delete(element);
      });
    }
    return null;
  }

  async #ask(element: Element): Promise<boolean> {
    const { nodes } = await this.driver.ask('closedRoot', null, element).catch(() => ({ nodes: [] }));
    if (!(nodes[0] instanceof ShadowRoot)) return false;
    this.#closed.set(element, nodes[0]);
    this.onClosedRoot(element);
    return true;
  }
}

const isEmptyInBody = (element: Element) => !element.hasChildNodes() && element.parentNode === document.body;
