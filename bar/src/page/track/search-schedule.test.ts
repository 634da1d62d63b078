import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SearchSchedule } from './search-schedule';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a page that has grown is searched as soon as it rests, whatever the last search cost', () => {
  const schedule = new SearchSchedule();
  schedule.search(() => vi.advanceTimersByTime(100));
  schedule.grown();
  expect(schedule.searchAt - performance.now()).toBe(200);
});

test('a page that keeps growing counts as settled after five seconds', () => {
  const schedule = new SearchSchedule();
  const start = performance.now();
  for (let i = 0; i < 20; i++) {
    vi.advanceTimersByTime(500);
    schedule.grown();
  }
  expect(schedule.settledAt - start).toBe(5000);
});
