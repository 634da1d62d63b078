import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SearchBudget } from './search-budget';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Makes a search that takes `ms`, and returns how long the next must wait. */
function search(budget: SearchBudget, ms: number): number {
  const started = performance.now();
  vi.advanceTimersByTime(ms);
  budget.searched(started);
  return Math.max(0, budget.searchAt - performance.now());
}

test('a quick search may be repeated at once, and a slow one not for some seconds', () => {
  expect(search(new SearchBudget(), 2)).toBe(0);
  expect(search(new SearchBudget(), 20)).toBeGreaterThan(2000);
  expect(search(new SearchBudget(), 500)).toBeLessThan(6000);
});

test('a page that has grown is searched as soon as it is quiet, whatever the last search cost', () => {
  const budget = new SearchBudget();
  search(budget, 100);
  budget.grown();
  expect(budget.searchAt - performance.now()).toBe(200);
});

test('a page that keeps growing counts as settled after five seconds', () => {
  const budget = new SearchBudget();
  const start = performance.now();
  for (let i = 0; i < 20; i++) {
    vi.advanceTimersByTime(500);
    budget.grown();
  }
  expect(budget.settledAt - start).toBe(5000);
});
