import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CpuBudget } from './cpu-budget';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const limits = { share: 0.01, burst: 4, maxWait: 1000 };

/** Does work that takes `ms`, and returns how long the next work must wait. */
function work(budget: CpuBudget, ms: number): number {
  budget.spend(() => vi.advanceTimersByTime(ms));
  return Math.max(0, budget.availableAt - performance.now());
}

test('work within the burst does not wait, and costly work waits no longer than the limit', () => {
  expect(work(new CpuBudget(limits), 4)).toBe(0);
  expect(work(new CpuBudget(limits), 10)).toBe(590);
  expect(work(new CpuBudget(limits), 500)).toBe(1000);
});

test('work that is always due takes its share of the time, however long the page was idle before', () => {
  const budget = new CpuBudget(limits);
  work(budget, 2);
  vi.advanceTimersByTime(600_000);
  const start = performance.now();
  for (let i = 0; i < 500; i++) vi.advanceTimersByTime(work(budget, 2));
  expect(1000 / (performance.now() - start)).toBeCloseTo(limits.share, 3);
});

test('a refill lets work be done at once', () => {
  const budget = new CpuBudget(limits);
  work(budget, 500);
  budget.refill();
  expect(work(budget, 1)).toBe(0);
});
