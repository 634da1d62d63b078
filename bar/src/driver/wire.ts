// The page's end of the DevTools binding. The Go end is browser/wire.go.
import type { Driver, ReplayHandler } from './driver';

type Incoming =
  | { kind: 'frame'; frame: string }
  | { kind: 'app'; body: unknown }
  | { kind: 'navigating'; body: boolean }
  | { kind: 'answer'; id: number; body: unknown; error?: string }
  | { kind: 'parent'; body: unknown }
  | { kind: 'child'; frame: string; body: unknown };

/** A lazy script, as bundle/bundle.go wraps it. */
type CommonJSModule = (module: { exports?: unknown }, require: (name: string) => unknown) => void;

/** The functions that the supervisor calls in our isolated world. */
interface Endpoint {
  receive(message: Incoming, ...nodes: Node[]): void;
  held(key: string): Node | Node[] | undefined;
  define(script: string, module: CommonJSModule): void;
  replay?: ReplayHandler;
}

declare global {
  var glossSend: ((json: string) => void) | undefined;
  var gloss: Endpoint | undefined;
}

/** A Driver, plus the top frame's message channel to the supervisor. */
export interface Wire extends Driver {
  toApp(body: unknown): void;
  onApp(listener: (body: unknown) => void): void;
  /**
   * Calls `listener` with true when the supervisor starts to navigate the tab, and with false when a navigation ends
   * without leaving this document.
   */
  onNavigating(listener: (underWay: boolean) => void): void;
}

const MAX_HELD = 32;

/** Connects this document. Returns undefined if it is already connected, because the script may run more than once. */
export function connect(): Wire | undefined {
  const binding = globalThis.glossSend;
  // Check for an own property, because an element with the id "gloss" is also visible as a global.
  if (typeof binding !== 'function' || Object.hasOwn(globalThis, 'gloss')) return undefined;

  const send = (message: object) => binding(JSON.stringify(message));
  const fromApp: ((body: unknown) => void)[] = [];
  const navigating: ((underWay: boolean) => void)[] = [];
  const fromParent: Parameters<Driver['onParent']>[0][] = [];
  const fromChild: Parameters<Driver['onChild']>[0][] = [];
  const questions = new Map<number, PromiseWithResolvers<{ value: unknown; nodes: Node[] }>>();
  const asked = new Map<string, Node | Node[]>();
  const held = new Map<string, Node>();
  const loading = new Map<string, (module: CommonJSModule) => void>();
  let frame = '';
  let count = 0;

  const endpoint: Endpoint = {
    held: (key) => held.get(key) ?? asked.get(key),
    define: (script, module) => loading.get(script)?.(module),
    receive(message, ...nodes) {
      switch (message.kind) {
        case 'frame':
          frame = message.frame;
          break;
        case 'app':
          for (const listener of fromApp) listener(message.body);
          break;
        case 'navigating':
          for (const listener of navigating) listener(message.body);
          break;
        case 'parent':
          for (const listener of fromParent) listener(message.body);
          break;
        case 'child':
          for (const listener of fromChild) listener(message.body, message.frame, nodes[0] as Element);
          break;
        case 'answer': {
          const question = questions.get(message.id);
          questions.delete(message.id);
          asked.delete(`${message.id}`);
          if (message.error) question?.reject(new Error(message.error));
          else question?.resolve({ value: message.body, nodes });
        }
      }
    },
  };
  globalThis.gloss = endpoint;
  send({ kind: 'connect' });

  // Messages sent to a page while it is in the back-forward cache are lost.
  const onShow = ({ isTrusted, persisted }: PageTransitionEvent) => {
    if (!isTrusted || !persisted) return;
    for (const id of questions.keys())
      endpoint.receive({ kind: 'answer', id, body: null, error: 'The page was left.' });
    for (const script of loading.keys()) send({ kind: 'load', script });
  };
  addEventListener('pageshow', onShow, true);

  return {
    ask(service, body, node) {
      const id = ++count;
      const question = Promise.withResolvers<{ value: unknown; nodes: Node[] }>();
      questions.set(id, question);
      if (node) asked.set(`${id}`, node);
      send({ kind: 'ask', id, service, body, node: node && `${id}` });
      return question.promise;
    },
    async load<Exports>(script: string, shared: Record<string, unknown> = {}) {
      send({ kind: 'load', script });
      const run = await new Promise<CommonJSModule>((resolve) => loading.set(script, resolve));
      loading.delete(script);
      const module: { exports?: Exports } = {};
      run(module, (name) => shared[name]);
      return module.exports as Exports;
    },
    hold(node) {
      const key = `${++count}`;
      held.set(key, node);
      for (const oldest of held.keys()) if (held.size > MAX_HELD) held.delete(oldest);
      return { frame, key };
    },
    recordStep: (params) => send({ kind: 'app', body: { id: 0, type: 'step', params } }),
    onReplay: (handler) => (endpoint.replay = handler),
    toApp: (body) => send({ kind: 'app', body }),
    toParent: (body) => send({ kind: 'parent', body }),
    toChild: (child, body) => send({ kind: 'child', frame: child, body }),
    onApp: (listener) => fromApp.push(listener),
    onNavigating: (listener) => navigating.push(listener),
    onParent: (listener) => fromParent.push(listener),
    onChild: (listener) => fromChild.push(listener),
  };
}
