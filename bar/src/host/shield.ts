// Stops the events that are aimed at the bar before the page hears them, and hands them to the UI instead.
import { rootElement } from '../document';
import { intercept } from '../intercept';
import { ancestry, type Handlers } from './handlers';
import type { Shell } from './shell';

const names = (list: string) => list.split(' ') as (keyof WindowEventMap)[];
const POINTER_EVENTS = names(
  'pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel ' +
    'mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave click auxclick dblclick contextmenu wheel ' +
    'touchstart touchmove touchend touchcancel dragstart drag dragend dragenter dragover dragleave drop',
);
const TYPING_EVENTS = names(
  'keydown keypress keyup beforeinput input textInput compositionstart compositionupdate compositionend copy cut paste',
);
/** These belong to whoever had the press, wherever the pointer is by then. */
const RELEASES = names('pointerup mouseup click');

export interface Shield {
  /** Whether `target` is the bar, or is what the page would see of it in the event being dispatched. */
  owns(target: EventTarget | null): boolean;
  /** Hears every trusted event that is aimed at `element`. */
  tap(element: Element, listener: (event: Event) => void): void;
  setSelecting(selecting: boolean): void;
}

export function createShield({ element, root, stage }: Shell, handlers: Handlers): Shield {
  const taps = new WeakMap<Element, (event: Event) => void>();
  /** Keys that went down in the bar, whose release is the bar's wherever the focus is by then. */
  const held = new Set<string>();
  /** What the reviewer's last press, of a pointer or a key, was on. */
  let pressed: Element | null = null;
  let latest: { event: Event; ours: boolean } | undefined;
  let selecting = false;
  /** The bar has captured a press that was in the page. */
  let captured = false;

  /** The element of the UI that an event is for. A listener outside the closed root is not told. */
  function targetOf(event: Event, byPointer: boolean): Element | null {
    const [seen] = event.composedPath();
    if (seen !== visibleHostOf(element)) return null;
    const found = byPointer
      ? pointedAt((event as TouchEvent).changedTouches?.[0] ?? (event as MouseEvent))
      : root.activeElement;
    if (found && root.contains(found)) return found;
    return seen === element ? stage : null;
  }

  function pointedAt({ clientX, clientY }: Touch | MouseEvent): Element | null {
    const hit = root.elementFromPoint(clientX, clientY);
    const focused = root.activeElement;
    if (hit?.matches(':hover') || !focused?.matches('button')) return hit;
    // A screen reader focuses a button and clicks its middle, though it be scrolled away under another.
    const { x, y, width, height } = focused.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) < 2 ? focused : hit;
  }

  function stopIfOurs(event: Event, target: Element | null) {
    latest = { event, ours: !!target };
    if (!target) return;
    event.stopImmediatePropagation();
    taps.get(target)?.(event);
  }

  // The browser closes a popover when a press and its release both fall outside it, before any listener can object. The
  // bar is inside it, so a pick's release is made to fall on the bar.
  function holdPopoversOpen({ type, buttons, pointerId }: PointerEvent) {
    if (type === 'pointerdown') captured = selecting && !pressed && element.parentNode !== rootElement();
    else captured &&= buttons > 0;
    // Last, so that it outlasts a capture by another handler.
    if (captured) queueMicrotask(() => element.setPointerCapture(pointerId));
  }

  // The page can have the browser send the bar a trusted click, by a label or an access key, but not the press before it.
  function click(event: Event, target: Element | null) {
    const common = ancestry(target).find((ancestor) => ancestor.contains(pressed));
    pressed = null;
    if (common && !common.closest(':disabled')) handlers.bubble('click', common, event);
  }

  /** Whether a press on `target` must leave the focus in the page, where it may be what holds a menu open. */
  const keepsPageFocus = (target: Element | null) =>
    target?.closest('[data-keeps-page-focus]') && !root.activeElement && document.activeElement !== document.body;

  intercept(POINTER_EVENTS, (event) => {
    if (!event.isTrusted) return;
    const type = event.type as keyof WindowEventMap;
    const pointer = event as PointerEvent;
    const hit = targetOf(event, type !== 'click' || pointer.pointerType !== '');
    if (type === 'pointerdown') {
      pressed = hit && pointer.button !== 0 ? stage : hit;
      stage.classList.toggle('selectable', !!hit && !hit.closest('button'));
    }
    if (type === 'pointercancel') pressed = null;
    if (type === 'pointerdown' || type === 'pointermove') holdPopoversOpen(pointer);
    const target = captured ? null : hit;
    stopIfOurs(event, RELEASES.includes(type) ? pressed && (target ?? stage) : target);

    if (type === 'pointermove' || type === 'pointerover') handlers.moveTo('pointer', target, event);
    else if (type === 'pointerout' && !pointer.relatedTarget) handlers.moveTo('pointer', null, event);
    else if (type === 'mousedown' && keepsPageFocus(target)) event.preventDefault();
    else if (type === 'click') click(event, target);
    else if (type === 'pointerdown' || type === 'drop') handlers.bubble(type, target, event);
    // Left to the browser, a file dropped on the bar would replace the page.
    if (target && (type === 'dragover' || type === 'drop') && hasFiles(event as DragEvent)) event.preventDefault();
  });

  intercept(TYPING_EVENTS, (event) => {
    if (!event.isTrusted) return;
    const { type, key, repeat } = event as KeyboardEvent;
    const target = targetOf(event, false);
    stopIfOurs(event, type === 'keyup' && held.delete(key) ? (target ?? stage) : target);
    if (type !== 'keydown') return;
    captured = false;
    // A key held down must not go on to press the button that it brought the focus to.
    pressed = (key === 'Enter' || key === ' ') && (!repeat || pressed === target) ? target : null;
    if (!target) return;
    // A Mac reports no release of a key that was pressed with Cmd, so the page's next one would be taken for it.
    if (!(event as KeyboardEvent).metaKey || key === 'Meta') held.add(key);
    // Escape would close the page's dialog.
    if (key === 'Escape') event.preventDefault();
    if (!taps.has(target)) handlers.bubble('keydown', target, event);
  });

  return {
    owns(target) {
      const { event, ours = false } = latest ?? {};
      if (event?.eventPhase && (target === event.target || target === event.composedPath()[0])) return ours;
      return target === element || (target instanceof Node && root.contains(target));
    },
    tap: (tapped, listener) => taps.set(tapped, listener),
    setSelecting(on) {
      selecting = on;
    },
  };
}

export const hasFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes('Files');

/** `element`, or the host of the outermost closed shadow root around it: as far as a window's listener can see. */
function visibleHostOf(element: Element): Element {
  let visible = element;
  for (let root = element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (!root.host.shadowRoot) visible = root.host;
  }
  return visible;
}
