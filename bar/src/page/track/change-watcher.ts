// Reports when anything may have moved, and does no work while the page is still.
import { intercept } from '../../intercept';
import type { Root } from '../dom/tree';

/** Events that move elements immediately. */
const MOTION = ['scroll', 'transitionstart', 'animationstart'];
/** Events that may move elements without a change to the DOM. */
const HINTS = ['load', 'toggle', 'transitionend', 'animationend'];

/**
 * The kind of DOM change. `styled`: only attributes changed. `rewritten`: text changed or nodes were removed. `grown`:
 * elements were added.
 */
export type Change = 'styled' | 'rewritten' | 'grown';

export interface ChangeEvents {
  /** Something is moving now. */
  motion(): void;
  /** An element was resized, or has just been added to the watched set. */
  resize(): void;
  /** Something may have moved. */
  change(change: Change): void;
}

function changeOf(records: MutationRecord[]): Change {
  let change: Change = 'styled';
  for (const record of records) {
    if (record.type === 'attributes') continue;
    for (const node of record.addedNodes) if (node instanceof Element) return 'grown';
    change = 'rewritten';
  }
  return change;
}

export class ChangeWatcher {
  #stop?: AbortController;
  #roots = new WeakSet<Root>();
  #sized = new Set<Element>();
  readonly #mutations: MutationObserver;
  readonly #sizes: ResizeObserver;
  /** Detects movement that is caused only by a style sheet. */
  readonly #shifts: PerformanceObserver;

  constructor(private readonly events: ChangeEvents) {
    this.#mutations = new MutationObserver((records) => events.change(changeOf(records)));
    this.#sizes = new ResizeObserver(events.resize);
    this.#shifts = new PerformanceObserver(this.#hint);
    intercept(['resize'], () => this.#stop && events.motion());
    for (const type of ['resize', 'scroll'])
      window.visualViewport?.addEventListener(type, () => this.#stop && events.motion());
    intercept(['input', 'focusin', 'pointerover', 'pointerout'], () => this.#stop && this.#hint());
  }

  readonly #hint = () => this.events.change('styled');

  /** Watches a document or shadow root. Mutations and scroll events do not cross shadow boundaries. */
  root(root: Root): void {
    // document.open erases a document's listeners, and adding one twice is harmless.
    if (this.#roots.has(root) && root !== document) return;
    if (!this.#stop) this.#shifts.observe({ type: 'layout-shift' });
    this.#stop ??= new AbortController();
    const options = { capture: true, passive: true, signal: this.#stop.signal };
    for (const type of MOTION) root.addEventListener(type, this.events.motion, options);
    for (const type of HINTS) root.addEventListener(type, this.#hint, options);
    this.#mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    this.#roots.add(root);
  }

  /** Replaces the set of elements whose size is watched. */
  sizes(elements: Set<Element>): void {
    for (const element of this.#sized.difference(elements)) this.#sizes.unobserve(element);
    for (const element of elements.difference(this.#sized)) this.#sizes.observe(element);
    this.#sized = elements;
  }

  stop(): void {
    this.#stop?.abort();
    this.#stop = undefined;
    this.#roots = new WeakSet();
    this.#mutations.disconnect();
    this.#shifts.disconnect();
    this.sizes(new Set());
  }
}
