import type { Comment, Requests, Session, State } from '../protocol';
import type { Wire } from './wire';

type Incoming =
  /** The state leaves out its first `keep` comments, which have not changed. */
  { type: 'state'; keep: number; state: State } | { type: 'result'; id: number; value: unknown; error?: string };

/** Longer than the supervisor takes over any one request. */
const PATIENCE_MS = 5000;
const LOST = 'Gloss is not answering. Your text is kept; run "gloss open" if this lasts.';

/** The session at the other end of the wire. */
export function remoteSession(wire: Wire): Session {
  const pending = new Map<number, PromiseWithResolvers<unknown>>();
  const stateListeners: ((state: State) => void)[] = [];
  const lostListeners: ((lost: boolean) => void)[] = [];
  let comments: Comment[] = [];
  let count = 0;
  let lost = false;
  let watchdog: number | undefined;

  function setLost(now: boolean) {
    if (lost === now) return;
    lost = now;
    for (const listener of lostListeners) listener(now);
  }

  // Requests queue, so it is silence that counts and not the age of any one of them.
  function watch() {
    watchdog = setTimeout(() => {
      watchdog = undefined;
      for (const request of pending.values()) request.reject(new Error(LOST));
      pending.clear();
      setLost(true);
    }, PATIENCE_MS);
  }

  wire.onApp((body) => {
    const message = body as Incoming;
    setLost(false);
    if (message.type === 'state') {
      comments = [...comments.slice(0, message.keep), ...message.state.comments];
      for (const listener of stateListeners) listener({ ...message.state, comments });
      return;
    }
    const request = pending.get(message.id);
    pending.delete(message.id);
    clearTimeout(watchdog);
    watchdog = undefined;
    if (pending.size > 0) watch();
    if (message.error) request?.reject(new Error(message.error));
    else request?.resolve(message.value);
  });

  return {
    request<K extends keyof Requests>(type: K, params: Requests[K][0]) {
      const id = ++count;
      const request = Promise.withResolvers<unknown>();
      pending.set(id, request);
      if (watchdog === undefined) watch();
      wire.toApp({ ...params, id, type });
      return request.promise as Promise<Requests[K][1]>;
    },
    onState: (listener) => stateListeners.push(listener),
    onLost: (listener) => lostListeners.push(listener),
  };
}
