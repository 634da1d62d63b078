import { afterEach, expect, test, vi } from 'vitest';
import { remoteSession } from './session';
import type { Wire } from './wire';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A session whose supervisor never answers. */
function silentSession() {
  vi.useFakeTimers();
  const navigation = new EventTarget();
  vi.stubGlobal('navigation', navigation);
  // Node has this only from version 22. No test here awaits an answer.
  Object.assign(Promise, { withResolvers: () => ({ reject: vi.fn() }) });
  const onNavigating = vi.fn<Wire['onNavigating']>();
  const session = remoteSession({ toApp: vi.fn(), onApp: vi.fn(), onNavigating } as Partial<Wire> as Wire);
  const onLost = vi.fn();
  session.onLost(onLost);
  return {
    announce: (underWay: boolean) => onNavigating.mock.lastCall?.[0](underWay),
    fire: (type: string) => navigation.dispatchEvent(new Event(type)),
    isLostAfter(ms: number) {
      void session.request('delete', { comment: 'c1' });
      vi.advanceTimersByTime(ms);
      return onLost.mock.lastCall?.[0] === true;
    },
  };
}

test('requests do not time out until the supervisor says that its navigation has ended', () => {
  const { announce, fire, isLostAfter } = silentSession();
  announce(true);
  fire('navigate');
  fire('navigatesuccess');
  expect(isLostAfter(60_000)).toBe(false);
  announce(false);
  expect(isLostAfter(5000)).toBe(true);
});

test.each(['navigatesuccess', 'navigateerror'])("the page's own navigation delays the timeout until %s", (end) => {
  const { fire, isLostAfter } = silentSession();
  fire('navigate');
  expect(isLostAfter(60_000)).toBe(false);
  fire(end);
  expect(isLostAfter(5000)).toBe(true);
});

test('requests time out in the end, even during a navigation', () => {
  const { announce, isLostAfter } = silentSession();
  announce(true);
  expect(isLostAfter(125_000)).toBe(true);
});
