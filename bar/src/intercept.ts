// Our script runs before the page's scripts, so our capturing listener on the window gets every event first.
import { rootElement } from './document';

type EventMap = WindowEventMap & DocumentEventMap;
type Handler = (event: Event) => void;

const handlers = new Map<string, Handler[]>();
const rewriteListeners: (() => void)[] = [];

function dispatch(event: Event) {
  for (const handler of handlers.get(event.type) ?? []) handler(event);
}

// Touch and wheel listeners on a window are passive by default, so scrolling never waits for us.
const listen = (type: string) => addEventListener(type, dispatch, true);

/**
 * Calls `handler` before the page's listeners, and keeps working after `document.open`. Call this when the script
 * starts, or the page's listeners run first. All of our handlers are called in the order they were added, even if one
 * stops the event.
 */
export function intercept<K extends keyof EventMap>(types: readonly K[], handler: (event: EventMap[K]) => void): void {
  for (const type of types) {
    handlers.set(type, [...(handlers.get(type) ?? []), handler as Handler]);
    listen(type);
  }
}

/** Calls `listener` whenever the document gets a root element: its first, or a new one after `document.open`. */
export function onNewRoot(listener: () => void): void {
  rewriteListeners.push(listener);
  if (rootElement()) listener();
}

let root: Element | null = rootElement();
new MutationObserver(() => {
  // document.open erases every listener; adding one twice is harmless.
  for (const type of handlers.keys()) listen(type);
  if (root === rootElement()) return;
  root = rootElement();
  if (root) for (const listener of rewriteListeners) listener();
}).observe(document, { childList: true });
