import type { Call, Comment, Requests, Result, Session, State, Update } from '../protocol';
import type { Wire } from './wire';

/** The request timeout, which is longer than the supervisor needs for any one request. */
const TIMEOUT_MS = 5000;
/**
 * The timeout during a navigation. Chromium delays all of the supervisor's messages until the page's server responds.
 */
const NAVIGATION_TIMEOUT_MS = 120_000;
const LOST = 'Gloss is not answering. Try again.';

declare const navigation: EventTarget;

const idNumber = ({ id }: Comment) => Number(id.slice(1));

/** Unchanged comments keep their object identity, and so does the list if no comment changed. */
function applyUpdate(comments: Comment[], { changed = [], removed = [] }: Update): Comment[] {
  if (changed.length + removed.length === 0) return comments;
  const byId = new Map([...comments, ...changed].map((comment) => [comment.id, comment]));
  for (const id of removed) byId.delete(id);
  return [...byId.values()].sort((a, b) => idNumber(a) - idNumber(b));
}

/** Implements `Session` by sending requests to the supervisor over `wire`. */
export function remoteSession(wire: Wire): Session {
  const pending = new Map<number, PromiseWithResolvers<unknown>>();
  const stateListeners: ((state: State) => void)[] = [];
  const lostListeners: ((lost: boolean) => void)[] = [];
  let comments: Comment[] = [];
  let count = 0;
  let watchdog = 0;
  // The start time of a navigation in progress, or 0. The first is started by the supervisor, the second by the page.
  let supervisorNavigationAt = 0;
  let pageNavigationAt = 0;

  wire.onNavigating((underWay) => {
    supervisorNavigationAt = underWay ? Date.now() : 0;
    pageNavigationAt = 0;
  });
  for (const type of ['navigate', 'navigatesuccess', 'navigateerror']) {
    navigation.addEventListener(type, () => {
      pageNavigationAt = type === 'navigate' ? Date.now() : 0;
    });
  }

  function setLost(lost: boolean) {
    for (const listener of lostListeners) listener(lost);
  }

  // Requests are queued, so the timeout counts from the last response instead of from each request's start.
  function watch() {
    watchdog = setTimeout(() => {
      if (Date.now() - Math.max(supervisorNavigationAt, pageNavigationAt) < NAVIGATION_TIMEOUT_MS) return watch();
      watchdog = 0;
      for (const request of pending.values()) request.reject(new Error(LOST));
      pending.clear();
      setLost(true);
    }, TIMEOUT_MS);
  }

  wire.onApp((body) => {
    const message = body as Update | Result;
    setLost(false);
    if (message.type === 'state') {
      comments = applyUpdate(comments, message);
      for (const listener of stateListeners) listener({ ...message.overview, comments });
      return;
    }
    const request = pending.get(message.id);
    pending.delete(message.id);
    clearTimeout(watchdog);
    watchdog = 0;
    if (pending.size > 0) watch();
    if (message.error) request?.reject(new Error(message.error));
    else request?.resolve(message.value);
  });

  return {
    request<K extends keyof Requests>(type: K, params: Requests[K]['params']) {
      const id = ++count;
      const request = Promise.withResolvers<unknown>();
      pending.set(id, request);
      if (!watchdog) watch();
      wire.toApp({ id, type, params } satisfies Call);
      return request.promise as Promise<Requests[K]['result']>;
    },
    onState: (listener) => stateListeners.push(listener),
    onLost: (listener) => lostListeners.push(listener),
  };
}
