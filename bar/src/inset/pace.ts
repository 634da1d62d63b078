// When to look at the page: at once while that is cheap, and ever less often on a page that never rests.
import { isLoaded } from '../document';

/** The share of the time that looking may take in the long run, and how much may be spent ahead of it. */
const SHARE = 0.005;
const BURST_MS = 40;
const LONGEST_WAIT_MS = 300;
const SOONEST_SWEEP_MS = 250;
const LATEST_SWEEP_MS = 3000;
const SWEEP_SHARE = 0.003;

export interface Pace {
  /** Runs `look` before the next paint, if the budget allows. */
  soon(): void;
  /** Runs `sweep` in a while. */
  later(): void;
  /** The reviewer is waiting for what comes next. */
  hurry(): void;
}

export function createPace(look: () => void, sweep: () => void): Pace {
  let credit = BURST_MS;
  let creditAt = 0;
  let resting = false;
  let due = false;
  let sweepDue = false;
  let sweepCost = 0;

  function timed(work: () => void): number {
    const start = performance.now();
    work();
    return performance.now() - start;
  }

  function soon() {
    const loading = !isLoaded();
    due = true;
    if (resting && !loading) return;
    due = false;
    const now = performance.now();
    credit = loading ? BURST_MS : Math.min(BURST_MS, credit + (now - creditAt) * SHARE);
    creditAt = now;
    credit = Math.max(credit - timed(look), -LONGEST_WAIT_MS * SHARE);
    if (resting) return;
    resting = true;
    if (credit > 0) requestAnimationFrame(wake);
    else setTimeout(wake, -credit / SHARE);
  }

  function wake() {
    resting = false;
    if (due) soon();
  }

  return {
    soon,
    later() {
      if (sweepDue) return;
      sweepDue = true;
      const wait = isLoaded() ? Math.min(sweepCost / SWEEP_SHARE, LATEST_SWEEP_MS) : 0;
      setTimeout(
        () => {
          sweepDue = false;
          sweepCost = timed(sweep);
        },
        Math.max(wait, SOONEST_SWEEP_MS),
      );
    },
    hurry() {
      if (credit <= 0) resting = false;
      credit = BURST_MS;
    },
  };
}
