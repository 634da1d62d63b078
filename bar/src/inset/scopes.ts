// Walks the page's elements, including those in open and closed shadow roots.
import { isLoaded, isParsed } from '../document';
import type { Driver } from '../driver/driver';
import type { Scope } from './sheets';

type Visit = (element: Element, isHost: boolean) => void;

export class Scopes {
  readonly all = new Set<Scope>([document]);
  /** Elements that scripts may attach a shadow root to while the page loads. */
  readonly #pending = new Set<Element>();
  readonly #closed = new WeakMap<Element, ShadowRoot | null>();
  /** Whether elements with a tag name have closed roots, judged by the first one. Checking each would be slow. */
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

  /** Returns the elements that were visited while the page was loading and have got a shadow root since. */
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
    // Apart from custom elements, a shadow host is usually an empty <div>. With a closed root, that <div> is usually a
    // child of the body.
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
        // The custom element may be defined later, so check it again then.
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
