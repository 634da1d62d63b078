// Decides when the page may be searched for pins. Times are those of `performance.now`, in ms.
import { CpuBudget } from '../../cpu-budget';

/** Searching takes under 1% of the time, but a small page is searched at every change. */
const SEARCH_LIMITS = { share: 1 / 150, burst: 4, maxWait: 5400 };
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

export class SearchSchedule {
  readonly #budget = new CpuBudget(SEARCH_LIMITS);
  #grownAt = Infinity;
  #navigatedAt = performance.now();
  /** The time after which a missing element may be reported as gone. */
  settledAt = this.#navigatedAt + QUIET;

  /** When the next search may be made. */
  get searchAt(): number {
    return Math.min(this.#budget.availableAt, this.#grownAt + REST);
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

  search(work: () => void): void {
    this.#budget.spend(work);
    this.#grownAt = Infinity;
  }

  /** Lets the next search be made at once. */
  reset(): void {
    this.#budget.refill();
  }
}
