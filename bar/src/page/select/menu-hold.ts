// Keeps open the menus and tooltips that were opened by hover or focus. The leave and blur events are hidden from the
// page's scripts, and the driver forces the pseudo-classes for its style sheets.
import type { Driver } from '../../driver/driver';
import { HOVERED, type Root, type Tree } from '../dom/tree';

const FOCUS_STATES = ['focus', 'focus-visible', 'focus-within'];

/** Pseudo-classes by element. */
type States = Map<Element, string[]>;

export class MenuHold {
  #holding = false;
  /** The elements that the page last saw as hovered, innermost first. */
  #hovered: Element[] = [];
  /** The element that the page last saw as focused, followed by its ancestors. */
  #focused: States = new Map();
  #forced: States = new Map();
  /** The targets whose blur event was hidden from the page: an element, the window, or both. */
  readonly #blurred = new Set<EventTarget>();
  /** The driver may handle requests in any order, so each change waits for the previous one. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly driver: Driver,
    private readonly tree: Tree,
    /** The elements that the pointer has passed over, and the last of them whose event reached the page. */
    private readonly path: Element[],
    private readonly lastHeard: () => Element | false,
  ) {}

  /** Holds the current hover and focus states until `release`. */
  begin(): void {
    this.#holding = true;
    this.#enqueue(async () => {
      const now = await this.#innermost('hover');
      // The pointer may have moved while this script was loading, and the page got no events for that.
      const [last, heard] = [this.path.at(-1), this.lastHeard()];
      const hovered = last && last !== heard ? heard : now;
      this.#hovered = hovered ? this.tree.ancestry(hovered) : [];
      await this.#force([]);
    });
  }

  /** Also holds `element` as hovered, replacing the element from the previous call. */
  add(element: Element): void {
    this.#enqueue(() => this.#force(this.tree.ancestry(element)));
  }

  /** The elements that the page sees as hovered and focused during the hold. */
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

  /** Ends the hold and dispatches the events that the page missed. Otherwise a tooltip would stay open forever. */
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

  /**
   * Records the focused element, because Tab can move the focus in Select. While the focus is in the bar, this keeps
   * the page element that had it last.
   */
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
    // If this fails, the menu closes but the pick is still valid.
    if (changed.length > 0) await this.driver.ask('forceStates', states, changed).catch(() => {});
  }

  /** Hides from a frame's scripts that the focus has left the frame, until `release`. */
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
