// Walks the page through its shadow roots, closed ones too.
import { isLoaded, isParsed } from '../document';
import type { Driver } from '../driver/driver';
import type { Scope } from './sheets';

type Visit = (element: Element, isHost: boolean) => void;

export class Scopes {
  readonly all = new Set<Scope>([document]);
  /** Elements that the page's scripts may give a root as it loads. */
  readonly #pending = new Set<Element>();
  readonly #closed = new WeakMap<Element, ShadowRoot | null>();
  /** Whether elements of a name have closed roots, going by the first. Asking about each would be slow. */
  readonly #closedByName = new Map<string, Promise<boolean> | false>([['gloss-bar', false]]);

  constructor(
    private readonly driver: Driver,
    private readonly onScope: (scope: ShadowRoot) => void,
    private readonly onClosedRoot: (host: Element) => void,
  ) {}

  /** Visits `top` and every element below it. */
  walk(top: Element | ShadowRoot, visit: Visit): void {
    if (top instanceof Element) this.#enter(top, visit);
    if (!top.firstElementChild) return;
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) this.#enter(node as Element, visit);
  }

  /** The elements, met while the page was loading, that have been given a root since. */
  takeNewHosts(): Element[] {
    const pending = [...this.#pending];
    this.#pending.clear();
    return pending.filter((element) => element.isConnected && this.#rootOf(element));
  }

  forgetRemoved(): void {
    for (const scope of this.all) if (!scope.isConnected) this.all.delete(scope);
  }

  #enter(element: Element, visit: Visit) {
    const root = this.#rootOf(element);
    if (root && !this.all.has(root)) {
      this.all.add(root);
      this.onScope(root);
    }
    visit(element, !!root);
    if (root) this.walk(root, visit);
  }

  #rootOf(element: Element): ShadowRoot | null {
    const open = element.shadowRoot;
    if (open) return open;
    const name = element.localName;
    const custom = name.includes('-');
    // Besides custom elements, a widget's root is most often on an empty <div>, and a closed one on one of the body's.
    if (!custom && (name !== 'div' || element.hasChildNodes())) return null;
    if (!isLoaded()) this.#pending.add(element);
    const mayBeClosed = custom ? this.#closedByName.get(name) !== false : isEmptyInBody(element);
    return mayBeClosed ? this.#closedRootOf(element, name, custom) : null;
  }

  #closedRootOf(element: Element, name: string, custom: boolean): ShadowRoot | null {
    const known = this.#closed.get(element);
    if (known !== undefined || !isParsed()) return known ?? null;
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
