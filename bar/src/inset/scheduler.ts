// Schedules updates: immediately while they are cheap, and less often on a page that keeps changing.
import { isLoaded } from '../document';

/** The fraction of time that updates may use on average, and how many ms they may use in a burst. */
const SHARE = 0.005;
const BURST_MS = 40;
const LONGEST_WAIT_MS = 300;
const SOONEST_SWEEP_MS = 250;
const LATEST_SWEEP_MS = 3000;
const SWEEP_SHARE = 0.003;
/** A sweep that waited this long is not repeated. */
const LAST_REPEAT_AFTER_MS = 60_000;

export interface Scheduler {
  /** Runs `update` before the next paint, if the budget allows. */
  requestUpdate(): void;
  /** Runs `sweep` after a delay that grows with the cost of the last sweep. */
  requestSweep(): void;
  /** Resets the budget, so that a menu or dialog that the reviewer opens is positioned without delay. */
  refill(): void;
}

/** While `mayChangeUnannounced` returns true, the sweep is repeated at doubling intervals. */
export function createScheduler(update: () => void, sweep: () => void, mayChangeUnannounced: () => boolean): Scheduler {
  let credit = BURST_MS;
  let creditAt = 0;
  let throttled = false;
  let due = false;
  let sweepDue = false;
  let sweepCost = 0;
  let sweepTimer: number | undefined;

  function timed(work: () => void): number {
    const start = performance.now();
    work();
    return performance.now() - start;
  }

  function requestUpdate() {
    const loading = !isLoaded();
    due = true;
    if (throttled && !loading) return;
    due = false;
    const now = performance.now();
    credit = loading ? BURST_MS : Math.min(BURST_MS, credit + (now - creditAt) * SHARE);
    creditAt = now;
    credit = Math.max(credit - timed(update), -LONGEST_WAIT_MS * SHARE);
    if (throttled) return;
    throttled = true;
    if (credit > 0) requestAnimationFrame(endThrottle);
    else setTimeout(endThrottle, -credit / SHARE);
  }

  function endThrottle() {
    throttled = false;
    if (due) requestUpdate();
  }

  function sweepAfter(wait: number) {
    clearTimeout(sweepTimer);
    sweepTimer = setTimeout(() => {
      sweepDue = false;
      sweepCost = timed(sweep);
      if (!sweepDue && wait < LAST_REPEAT_AFTER_MS && mayChangeUnannounced()) sweepAfter(2 * wait);
    }, wait);
  }

  return {
    requestUpdate,
    requestSweep() {
      if (sweepDue) return;
      sweepDue = true;
      const wait = isLoaded() ? Math.min(sweepCost / SWEEP_SHARE, LATEST_SWEEP_MS) : 0;
      sweepAfter(Math.max(wait, SOONEST_SWEEP_MS));
    },
    refill() {
      if (credit <= 0) throttled = false;
      credit = BURST_MS;
    },
  };
}
