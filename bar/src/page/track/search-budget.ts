// When to look for pins. Times are those of `performance.now`, in ms.

/** A search that took 1 ms is paid off after this many, which holds searching to under 1% of the time. */
const SEARCH_PRICE = 150;
const MAX_SEARCH_PRICE = 6000;
/** How much may be owed, so that a small page is searched at every change. */
const SEARCH_CREDIT = 600;
/** A page that has grown and then rests this long has been hot-reloaded, or has opened something: that search is free. */
const REST = 200;
/** A page that has loaded, or changed route, is still rendering until it has been quiet this long, or for at most that. */
const QUIET = 1000;
const MAX_SETTLING = 5000;

export class Pace {
  #paidAt = 0;
  #grownAt = Infinity;
  #arrivedAt = performance.now();
  /** When what is missing may be called gone. */
  settledAt = this.#arrivedAt + QUIET;

  /** When the next search may be made. */
  get searchAt(): number {
    return Math.min(this.#paidAt - SEARCH_CREDIT, this.#grownAt + REST);
  }

  arrived(): void {
    this.#arrivedAt = performance.now();
    this.settledAt = this.#arrivedAt + QUIET;
    this.forgive();
  }

  grown(): void {
    const now = performance.now();
    this.#grownAt = now;
    if (now < this.settledAt) this.settledAt = Math.min(now + QUIET, this.#arrivedAt + MAX_SETTLING);
  }

  searched(started: number): void {
    const price = (performance.now() - started) * SEARCH_PRICE;
    this.#paidAt = Math.min(Math.max(this.#paidAt, started) + price, started + MAX_SEARCH_PRICE);
    this.#grownAt = Infinity;
  }

  /** Lets the next search be made at once. */
  forgive(): void {
    this.#paidAt = 0;
  }
}
