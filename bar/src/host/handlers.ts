import type { BarEvents, Host } from './host';

type Handler = (event: Event) => unknown;

/** The UI's event handlers. The UI cannot use ordinary listeners, because the shield stops events before those run. */
export interface Handlers {
  on: Host['on'];
  /** Calls the handlers from `target` outwards until one returns true. */
  bubble(type: keyof BarEvents, target: Element | null, event: Event): void;
  /** Records which element has the pointer or the focus, and sends `leave` and `enter` to the elements that changed. */
  moveTo(by: 'pointer' | 'focus', target: Element | null, event: Event): void;
}

export function createHandlers(): Handlers {
  const handlers = new WeakMap<Element, [keyof BarEvents, Handler][]>();
  const within = { pointer: [] as Element[], focus: [] as Element[] };

  const call = (element: Element, type: keyof BarEvents, event: Event) =>
    handlers.get(element)?.some(([heard, handler]) => heard === type && handler(event) === true);

  return {
    on(element, type, handler) {
      handlers.set(element, [...(handlers.get(element) ?? []), [type, handler as Handler]]);
    },
    bubble(type, target, event) {
      ancestry(target).some((element) => call(element, type, event));
    },
    moveTo(by, target, event) {
      const [before, after] = [within[by], ancestry(target)];
      within[by] = after;
      for (const element of before) if (!after.includes(element)) call(element, 'leave', event);
      for (const element of after.toReversed()) if (!before.includes(element)) call(element, 'enter', event);
    },
  };
}

/** An element and its ancestors inside the bar, innermost first. */
export const ancestry = (element: Element | null): Element[] =>
  element ? [element, ...ancestry(element.parentElement)] : [];
