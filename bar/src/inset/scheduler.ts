// Schedules updates: immediately while they are cheap, and less often on a page that keeps changing.
import { CpuBudget } from '../cpu-budget';
import { isLoaded } from '../document';

const UPDATE_LIMITS = { share: 0.005, burst: 40, maxWait: 300 };
const SOONEST_SWEEP_MS = 250;
const LATEST_SWEEP_MS = 3000;
const SWEEP_SHARE = 0.003;
/** Sweeps stop repeating once their interval reaches this value. */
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
  const budget = new CpuBudget(UPDATE_LIMITS);
  let throttled = false;
  let due = false;
  let sweepDue = false;
  let sweepCost = 0;
  let sweepTimer: number | undefined;

  function requestUpdate() {
    const loading = !isLoaded();
    due = true;
    if (throttled && !loading) return;
    due = false;
    if (loading) budget.refill();
    budget.spend(update);
    if (throttled) return;
    throttled = true;
    const wait = budget.availableAt - performance.now();
    if (wait > 0) setTimeout(endThrottle, wait);
    else requestAnimationFrame(endThrottle);
  }

  function endThrottle() {
    throttled = false;
    if (due) requestUpdate();
  }

  function sweepAfter(wait: number) {
    clearTimeout(sweepTimer);
    sweepTimer = setTimeout(() => {
      sweepDue = false;
      const start = performance.now();
      sweep();
      sweepCost = performance.now() - start;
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
      if (budget.availableAt > performance.now()) throttled = false;
      budget.refill();
    },
  };
}
