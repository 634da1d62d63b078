// Keeps open what the pointer had opened. Scripts never hear that it left; style sheets are told by the driver.
import type { Driver } from '../../driver/driver';
import type { Root, Tree } from '../dom/tree';

/** In quirks mode a bare `:hover` matches links only. */
const HOVERED = ':not(:not(:hover))';

export class HoverHold {
  /** What the page last heard that the pointer was over, innermost first. */
  #hovered: Element[] = [];
  #forced = new Set<Element>();
  /** The driver takes questions in any order, so each change waits for the one before. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly driver: Driver,
    private readonly tree: Tree,
  ) {}

  /** Holds what is under the pointer until `release`. */
  begin(): void {
    this.#enqueue(async () => {
      this.#hovered = await this.#underPointer();
      await this.#force([]);
    });
  }

  /** Holds an element too, in place of the last one. */
  add(element: Element): void {
    this.#enqueue(() => this.#force(this.tree.ancestry(element)));
  }

  /** Lets go, and tells the page what it missed, or a tooltip would stay up for good. */
  release(): void {
    this.#enqueue(async () => {
      const hovered = this.#hovered;
      this.#hovered = [];
      if (this.#forced.size > 0) await this.driver.ask('hover').catch(() => {});
      this.#forced = new Set();
      const now = hovered.length > 0 ? await this.#underPointer() : [];
      const left = hovered.filter((element) => !now.includes(element));
      for (const kind of ['pointer', 'mouse']) {
        const init = { relatedTarget: now[0], pointerType: 'mouse' };
        left[0]?.dispatchEvent(new PointerEvent(`${kind}out`, { ...init, bubbles: true, composed: true }));
        for (const element of left) element.dispatchEvent(new PointerEvent(`${kind}leave`, init));
      }
    });
  }

  #enqueue(job: () => Promise<unknown>) {
    this.#queue = this.#queue.then(job);
  }

  async #underPointer(): Promise<Element[]> {
    let deepest: Element | undefined;
    for (let root: Root | undefined = document; root; ) {
      const inner: Element | undefined = [...root.querySelectorAll(HOVERED)].at(-1);
      if (!inner) break;
      if (this.tree.owns(inner)) return [];
      deepest = inner;
      root = await this.tree.open(inner);
    }
    return deepest ? this.tree.ancestry(deepest) : [];
  }

  #force(extra: Element[]) {
    const wanted = new Set([...this.#hovered, ...extra]);
    const changed = [...wanted.symmetricDifference(this.#forced)];
    this.#forced = wanted;
    // If the driver cannot, the menu closes and the pick still stands.
    return Promise.allSettled(changed.map((element) => this.driver.ask('hover', wanted.has(element), element)));
  }
}
