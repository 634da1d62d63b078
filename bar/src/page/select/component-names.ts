// Asks the driver for the name of the framework component around an element, which our isolated world cannot see.
import type { Driver } from '../../driver/driver';

/** The longest that a pick waits for its name. */
const WAIT_MS = 300;

export class ComponentNames {
  readonly #known = new WeakMap<Element, string>();
  readonly #asked = new WeakMap<Element, Promise<void>>();
  #following = false;
  #latest?: Element;

  constructor(private readonly driver: Driver) {}

  /** Returns the cached component name, if there is one. */
  of(element: Element): string | undefined {
    return this.#known.get(element) || undefined;
  }

  /** Resolves once the name is known, or after `WAIT_MS`. */
  async learn(element: Element): Promise<void> {
    await Promise.race([this.#ask(element), new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
  }

  /**
   * Fetches the name of the hovered element. It makes one request at a time, and skips elements that the pointer has
   * left.
   */
  async follow(element: Element, learned: () => void): Promise<void> {
    this.#latest = element;
    if (this.#following) return;
    this.#following = true;
    while (!this.#known.has(this.#latest)) {
      await this.#ask(this.#latest);
      if (this.of(this.#latest)) learned();
    }
    this.#following = false;
  }

  #ask(element: Element): Promise<void> {
    const asked =
      this.#asked.get(element) ??
      this.driver
        .ask('component', undefined, element)
        .catch(() => ({ value: '' })) // The label is then shown without a component name.
        .then(({ value }) => void this.#known.set(element, typeof value === 'string' ? value : ''));
    this.#asked.set(element, asked);
    return asked;
  }
}
