// Stops the bar's events before the page's listeners get them, and passes them to the UI's handlers instead.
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
/** These events go to whichever got the press, the bar or the page, even if the pointer has moved since. */
const RELEASES = names('pointerup mouseup click');

export interface Shield {
  /** Whether `target` is the bar, or is the element that the current event has been retargeted to from the bar. */
  owns(target: EventTarget | null): boolean;
  /** Calls `listener` for every trusted event whose target is `element`. */
  tap(element: Element, listener: (event: Event) => void): void;
  setSelecting(selecting: boolean): void;
}

export function createShield({ element, root, stage }: Shell, handlers: Handlers): Shield {
  const taps = new WeakMap<Element, (event: Event) => void>();
  /** Keys that were pressed in the bar. Their keyup is hidden from the page even if the focus has moved since. */
  const held = new Set<string>();
  /** The bar element that got the reviewer's last pointer or key press, if any. */
  let pressed: Element | null = null;
  let latest: { event: Event; ours: boolean } | undefined;
  let selecting = false;
  /** Whether the bar has captured the pointer for a press that began in the page. */
  let captured = false;

  /** Finds the UI element that an event is for. A listener outside the closed root sees only the host. */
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
    // A screen reader focuses a button and clicks its centre, even if the button is scrolled under another element.
    const { x, y, width, height } = focused.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) < 2 ? focused : hit;
  }

  function stopIfOurs(event: Event, target: Element | null) {
    latest = { event, ours: !!target };
    if (!target) return;
    event.stopImmediatePropagation();
    taps.get(target)?.(event);
  }

  // The browser closes a popover when both the press and the release are outside it, and no listener can prevent that.
  // The bar is mounted inside the popover, so capturing the pointer makes a pick's release count as inside.
  function holdPopoversOpen({ type, buttons, pointerId }: PointerEvent) {
    if (type === 'pointerdown') captured = selecting && !pressed && element.parentNode !== rootElement();
    else captured &&= buttons > 0;
    // Capture in a microtask, so that this overrides a capture by another handler.
    if (captured) queueMicrotask(() => element.setPointerCapture(pointerId));
  }

  // The page can cause a trusted click on the bar through a label or an access key, but it cannot cause a trusted
  // press. So a click counts only after a press.
  function click(event: Event, target: Element | null) {
    const common = ancestry(target).find((ancestor) => ancestor.contains(pressed));
    pressed = null;
    if (common && !common.closest(':disabled')) handlers.bubble('click', common, event);
  }

  /** Whether a press on `target` must leave the focus in the page, where moving it could close a menu. */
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
    // By default, the browser would navigate to a file that is dropped on the bar.
    if (target && (type === 'dragover' || type === 'drop') && hasFiles(event as DragEvent)) event.preventDefault();
  });

  intercept(TYPING_EVENTS, (event) => {
    if (!event.isTrusted) return;
    const { type, key, repeat } = event as KeyboardEvent;
    const target = targetOf(event, false);
    stopIfOurs(event, type === 'keyup' && held.delete(key) ? (target ?? stage) : target);
    if (type !== 'keydown') return;
    captured = false;
    // A key that is held down moves the focus to a button; its repeats must not then activate that button.
    pressed = (key === 'Enter' || key === ' ') && (!repeat || pressed === target) ? target : null;
    if (!target) return;
    // macOS sends no keyup for a key pressed with Cmd. Recording that key would hide its next keyup from the page.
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

/** The innermost node that a listener on the window can see: `element`, or its outermost closed shadow host. */
function visibleHostOf(element: Element): Element {
  let visible = element;
  for (let root = element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (!root.host.shadowRoot) visible = root.host;
  }
  return visible;
}
