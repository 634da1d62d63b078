import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createScheduler } from './scheduler';

vi.mock('../document', () => ({ isLoaded: () => true }));
beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** A scheduler that has been asked for one sweep, and the times at which it sweeps. */
function sweeping(mayChangeUnannounced: () => boolean) {
  const times: number[] = [];
  const sweep = () => times.push(Date.now());
  const scheduler = createScheduler(() => {}, sweep, mayChangeUnannounced);
  scheduler.requestSweep();
  return { scheduler, times };
}

test('a page that announces its changes is swept once', () => {
  const { times } = sweeping(() => false);
  vi.runAllTimers();
  expect(times).toEqual([250]);
});

test('a page that may change unannounced is swept at growing intervals, and then no more', () => {
  const { times } = sweeping(() => true);
  vi.runAllTimers();
  expect(times).toEqual([250, 750, 1750, 3750, 7750, 15_750, 31_750, 63_750, 127_750]);
});

test('a request replaces the repeat that is due', () => {
  const { scheduler, times } = sweeping(() => true);
  vi.advanceTimersByTime(1000);
  scheduler.requestSweep();
  vi.advanceTimersByTime(2000);
  expect(times).toEqual([250, 750, 1250, 1750, 2750]);
});
