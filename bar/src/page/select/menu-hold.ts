// Keeps open the menus and tooltips that the pointer or the focus had opened. The page's scripts do not hear that either
// has left, and for its style sheets the driver forces the pseudo-classes.
import type { Driver } from '../../driver/driver';
import { HOVERED, type Root, type Tree } from '../dom/tree';

const FOCUS_STATES = ['focus', 'focus-visible', 'focus-within'];

/** Pseudo-classes by element. */
type States = Map<Element, string[]>;

export class MenuHold {
  #holding = false;
  /** What the page last heard that the pointer was over, innermost first. */
  #hovered: Element[] = [];
  /** The element that the page last heard had the focus, and then its ancestors. */
  #focused: States = new Map();
  #forced: States = new Map();
  /** What lost the focus unheard: an element, the window, or both. */
  readonly #blurred = new Set<EventTarget>();
  /** The driver takes questions in any order, so each change waits for the one before. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly driver: Driver,
    private readonly tree: Tree,
    /** What the pointer has passed over, and the last of those that the page heard of. */
    private readonly path: Element[],
    private readonly lastHeard: () => Element | false,
  ) {}

  /** Holds what is under the pointer, and what has the focus, until `release`. */
  begin(): void {
    this.#holding = true;
    this.#enqueue(async () => {
      const now = await this.#innermost('hover');
      // The pointer may have moved on, unheard, while this script was being fetched.
      const [last, heard] = [this.path.at(-1), this.lastHeard()];
      const hovered = last && last !== heard ? heard : now;
      this.#hovered = hovered ? this.tree.ancestry(hovered) : [];
      await this.#force([]);
    });
  }

  /** Holds an element as hovered too, in place of the last one. */
  add(element: Element): void {
    this.#enqueue(() => this.#force(this.tree.ancestry(element)));
  }

  /** What the page believes that the pointer is over and has the focus, while those are held. */
  held(): { hovered?: Element; focused?: Element; focusVisible?: boolean } {
    const [focused, states] = [...this.#focused][0] ?? [];
    return { hovered: this.#hovered[0], focused, focusVisible: states?.includes('focus-visible') };
  }

  /** Resolves once the focus can be moved without closing anything. */
  async secure(): Promise<void> {
    if (this.#holding) this.#enqueue(() => this.#force(this.#forcedWith('hover')));
    await this.#queue;
  }

  /** Runs `read` with no state forced, and then forces them again. The page's scripts are not told. */
  async without<T>(read: () => Promise<T>): Promise<T> {
    const force = async (states: string[][]) => {
      if (states.length > 0) await this.driver.ask('forceStates', states, [...this.#forced.keys()]).catch(() => {});
    };
    const result = this.#queue.then(() => force([...this.#forced].map(() => []))).then(read);
    this.#enqueue(async () => {
      await Promise.allSettled([result]);
      await force([...this.#forced.values()]);
    });
    return result;
  }

  /** Lets go, and tells the page what it missed, or a tooltip would stay up for good. */
  release(): void {
    this.#holding = false;
    this.#enqueue(async () => {
      if (this.#forced.size > 0) await this.driver.ask('forceStates').catch(() => {});
      this.#forced = new Map();
      this.#focused = new Map();
      await this.#dispatchLeave();
      this.#dispatchBlur();
    });
  }

  #enqueue(job: () => Promise<unknown>) {
    this.#queue = this.#queue.then(job);
  }

  /** The innermost of the page's elements that is in this state. */
  async #innermost(state: 'hover' | 'focus'): Promise<Element | undefined> {
    let innermost: Element | undefined;
    for (let root: Root | undefined = document; root; ) {
      const inner: Element | null | undefined =
        state === 'focus' ? root.activeElement : [...root.querySelectorAll(HOVERED)].at(-1);
      if (!inner) break;
      if (this.tree.owns(inner)) return undefined;
      innermost = inner;
      root = await this.tree.open(inner);
    }
    return innermost;
  }

  #forcedWith = (state: string) => [...this.#forced].flatMap(([one, states]) => (states.includes(state) ? one : []));

  /** Tab moves the focus in Select. While it is in the bar, the element that had it last is kept. */
  async #noteFocus() {
    const focused = await this.#innermost('focus');
    if (!focused?.matches(':focus') || this.#focused.get(focused)?.includes('focus')) return;
    const statesOf = (one: Element) => FOCUS_STATES.filter((state) => one.matches(`:${state}`));
    this.#focused = new Map(this.tree.ancestry(focused).map((one) => [one, statesOf(one)]));
  }

  async #force(alsoHovered: Element[]) {
    await this.#noteFocus();
    const [before, wanted] = [this.#forced, new Map(this.#focused)];
    for (const one of new Set([...this.#hovered, ...alsoHovered]))
      wanted.set(one, [...(wanted.get(one) ?? []), 'hover']);
    this.#forced = wanted;
    const changed = [...new Set([...before.keys(), ...wanted.keys()])].filter(
      (one) => `${before.get(one)}` !== `${wanted.get(one)}`,
    );
    const states = changed.map((one) => wanted.get(one) ?? []);
    // If the driver cannot, the menu closes and the pick still stands.
    if (changed.length > 0) await this.driver.ask('forceStates', states, changed).catch(() => {});
  }

  /** Keeps a frame from hearing that the focus has left it, until `release`. */
  hideBlur(event: FocusEvent): void {
    if (!this.#holding || !event.isTrusted || event.relatedTarget) return;
    event.stopImmediatePropagation();
    this.#blurred.add(event.composedPath()[0] ?? window);
  }

  #dispatchBlur() {
    for (const target of this.#blurred) {
      const isElement = target instanceof Element;
      if (isElement ? target.matches(':focus') : document.hasFocus()) continue;
      target.dispatchEvent(new FocusEvent('blur', { composed: true }));
      if (isElement) target.dispatchEvent(new FocusEvent('focusout', { composed: true, bubbles: true }));
    }
    this.#blurred.clear();
  }

  async #dispatchLeave() {
    const hovered = this.#hovered;
    this.#hovered = [];
    const relatedTarget = hovered.length > 0 ? await this.#innermost('hover') : undefined;
    const now = relatedTarget ? this.tree.ancestry(relatedTarget) : [];
    const left = hovered.filter((element) => !now.includes(element));
    for (const kind of ['pointer', 'mouse']) {
      const init = { relatedTarget, pointerType: 'mouse' };
      left[0]?.dispatchEvent(new PointerEvent(`${kind}out`, { ...init, bubbles: true, composed: true }));
      for (const element of left) element.dispatchEvent(new PointerEvent(`${kind}leave`, init));
    }
  }
}
