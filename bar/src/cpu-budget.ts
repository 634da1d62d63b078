// Limits the share of the page's main thread that one kind of work may take. Times are in ms, by `performance.now`.

export interface Limits {
  /** The share of the time that the work may take in the long run. */
  share: number;
  /** How much work may exceed that share in a burst, so that cheap work never waits. */
  burst: number;
  /** The longest that work has to wait, however much it has cost. */
  maxWait: number;
}

export class CpuBudget {
  /** The time at which the work done so far will be back within the share. */
  #paidAt = -Infinity;

  constructor(private readonly limits: Limits) {}

  /** The earliest time at which more work may be done. */
  get availableAt(): number {
    return this.#paidAt - this.limits.burst / this.limits.share;
  }

  /** Does the work now, and counts its time against the budget. */
  spend(work: () => void): void {
    const { share, burst, maxWait } = this.limits;
    const start = performance.now();
    work();
    const end = performance.now();
    this.#paidAt = Math.min(Math.max(this.#paidAt, start) + (end - start) / share, end + maxWait + burst / share);
  }

  /** Forgets the work so far. */
  refill(): void {
    this.#paidAt = -Infinity;
  }
}
