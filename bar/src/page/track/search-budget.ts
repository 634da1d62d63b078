// Limits how often the page is searched for pins. Times are those of `performance.now`, in ms.

/** Each ms of searching delays the next search by this many, which holds searching to under 1% of the time. */
const WAIT_PER_MS = 150;
const MAX_WAIT = 6000;
/** How far searches may run ahead of the budget, so that a small page is searched at every change. */
const BURST = 600;
/**
 * If a page adds elements and is then quiet for this long, it was hot-reloaded or opened something, so search
 * immediately.
 */
const REST = 200;
/**
 * After a load or route change, the page counts as rendering until it is quiet for `QUIET` ms, or at most
 * `MAX_SETTLING` ms.
 */
const QUIET = 1000;
const MAX_SETTLING = 5000;

export class SearchBudget {
  #nextAt = 0;
  #grownAt = Infinity;
  #navigatedAt = performance.now();
  /** The time after which a missing element may be reported as gone. */
  settledAt = this.#navigatedAt + QUIET;

  /** When the next search may be made. */
  get searchAt(): number {
    return Math.min(this.#nextAt - BURST, this.#grownAt + REST);
  }

  navigated(): void {
    this.#navigatedAt = performance.now();
    this.settledAt = this.#navigatedAt + QUIET;
    this.reset();
  }

  grown(): void {
    const now = performance.now();
    this.#grownAt = now;
    if (now < this.settledAt) this.settledAt = Math.min(now + QUIET, this.#navigatedAt + MAX_SETTLING);
  }

  searched(started: number): void {
    const wait = (performance.now() - started) * WAIT_PER_MS;
    this.#nextAt = Math.min(Math.max(this.#nextAt, started) + wait, started + MAX_WAIT);
    this.#grownAt = Infinity;
  }

  /** Lets the next search be made at once. */
  reset(): void {
    this.#nextAt = 0;
  }
}
