import { elementsIn } from '../../anchor/outline';
import { acceptsShadowRoot, rootElement } from '../../document';
import type { Driver } from '../../driver/driver';
import type { Owns } from '../surface';

export type Root = Document | ShadowRoot;

export const rootOf = (node: Node) => node.getRootNode() as Root;
export const hostOf = (node: Node): Element | null => {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? root.host : null;
};
/** In quirks mode a bare `:hover` matches links only. */
export const HOVERED = ':not(:not(:hover))';
export const FRAMES = 'iframe,frame,object,embed';

/** One document's flat tree: its elements through shadow roots and slots, without the bar. */
export class Tree {
  readonly #closed = new WeakMap<Element, ShadowRoot>();
  #asked = new WeakMap<Element, Promise<unknown>>();

  constructor(
    private readonly driver: Driver,
    readonly owns: Owns,
  ) {}

  /** The host's shadow root, if that is open or `open` has found it. */
  shadow(host: Element): ShadowRoot | undefined {
    return host.shadowRoot ?? this.#closed.get(host);
  }

  /** The host's shadow root, closed or not. */
  async open(host: Element): Promise<ShadowRoot | undefined> {
    if (!this.shadow(host) && acceptsShadowRoot(host) && !this.owns(host) && !this.#asked.has(host)) {
      const answer = this.driver.ask('closedRoot', null, host).then(
        ({ nodes: [root] }) => root instanceof ShadowRoot && this.#closed.set(host, root),
        () => {}, // The host itself can still be picked.
      );
      this.#asked.set(host, answer);
    }
    await this.#asked.get(host);
    return this.shadow(host);
  }

  /** Lets `open` check again the elements that had no shadow root, because a root can be attached at any time. */
  forgetMisses(): void {
    this.#asked = new WeakMap();
  }

  parent(element: Element): Element | null {
    const parent = element.parentElement;
    if (!parent) return hostOf(element);
    const slots = this.#closed.get(parent)?.querySelectorAll('slot') ?? [];
    return element.assignedSlot ?? [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
  }

  children(element: Element): Element[] {
    const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : [];
    const children = slotted.length > 0 ? slotted : elementsIn(this.shadow(element) ?? element);
    return children.filter((child) => !this.owns(child));
  }

  /** The element and its ancestors, innermost first. */
  ancestry(element: Element): Element[] {
    const line = [];
    for (let at: Element | null = element; at; at = this.parent(at)) line.push(at);
    return line;
  }

  /**
   * Calls `visit` on every element, parents first. If `visit` returns false, that element's descendants are skipped.
   */
  walk(visit: (element: Element) => boolean, from: Element | null = rootElement()): void {
    if (from && visit(from)) for (const child of this.children(from)) this.walk(visit, child);
  }
}
