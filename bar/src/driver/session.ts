import type { Call, Comment, Requests, Result, Session, State, Update } from '../protocol';
import type { Wire } from './wire';

/** Longer than the supervisor takes over any one request. */
const PATIENCE_MS = 5000;
/** How long a navigation excuses silence: until its server answers, Chromium holds back all that the supervisor sends. */
const NAVIGATION_PATIENCE_MS = 120_000;
const LOST = 'Gloss is not answering. Try again.';

declare const navigation: EventTarget;

const idNumber = ({ id }: Comment) => Number(id.slice(1));

/** Comments that have not changed stay the same objects, and so does the list if none has. */
function applyUpdate(comments: Comment[], { changed = [], removed = [] }: Update): Comment[] {
  if (changed.length + removed.length === 0) return comments;
  const byId = new Map([...comments, ...changed].map((comment) => [comment.id, comment]));
  for (const id of removed) byId.delete(id);
  return [...byId.values()].sort((a, b) => idNumber(a) - idNumber(b));
}

/** The session at the other end of the wire. */
export function remoteSession(wire: Wire): Session {
  const pending = new Map<number, PromiseWithResolvers<unknown>>();
  const stateListeners: ((state: State) => void)[] = [];
  const lostListeners: ((lost: boolean) => void)[] = [];
  let comments: Comment[] = [];
  let count = 0;
  let watchdog = 0;
  // When a navigation that is still under way began, or 0: the supervisor's, and the page's own.
  let ledAwayAt = 0;
  let leavingAt = 0;

  wire.onNavigating((underWay) => {
    ledAwayAt = underWay ? Date.now() : 0;
    leavingAt = 0;
  });
  for (const type of ['navigate', 'navigatesuccess', 'navigateerror']) {
    navigation.addEventListener(type, () => {
      leavingAt = type === 'navigate' ? Date.now() : 0;
    });
  }

  function setLost(lost: boolean) {
    for (const listener of lostListeners) listener(lost);
  }

  // Requests queue, so it is silence that counts and not the age of any one of them.
  function watch() {
    watchdog = setTimeout(() => {
      if (Date.now() - Math.max(ledAwayAt, leavingAt) < NAVIGATION_PATIENCE_MS) return watch();
      watchdog = 0;
      for (const request of pending.values()) request.reject(new Error(LOST));
      pending.clear();
      setLost(true);
    }, PATIENCE_MS);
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
