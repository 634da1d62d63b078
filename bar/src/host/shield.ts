// Stops the events that are aimed at the bar before the page hears them, and hands them to the UI instead.
import { intercept } from '../intercept';
import { type Handlers, lineage } from './handlers';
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

export interface Shield {
  /** Whether `target` is what the page would have seen of the bar in the event being dispatched. */
  standsIn(target: EventTarget | null): boolean;
  /** Hears every trusted event that was aimed at `element`. */
  tap(element: Element, listener: (event: Event) => void): void;
}

export function createShield(shell: Shell, handlers: Handlers): Shield {
  const { root } = shell;
  const taps = new WeakMap<Element, (event: Event) => void>();
  /** Keys that went down in the bar, whose release is the bar's wherever the focus is by then. */
  const held = new Set<string>();
  /** What the reviewer's last press, of a pointer or a key, was on. */
  let pressed: Element | null = null;
  let claimed: Event | undefined;

  /** The element of the UI that an event is for. A listener outside the closed root is not told. */
  function targetOf(event: Event, byPointer: boolean): Element | null {
    const outermost = event.composedPath()[0];
    if (outermost !== faceOf(shell.element)) return null;
    const { clientX, clientY } = (event as TouchEvent).changedTouches?.[0] ?? (event as MouseEvent);
    const found = byPointer ? root.elementFromPoint(clientX, clientY) : root.activeElement;
    if (found && root.contains(found)) return found;
    return outermost === shell.element ? shell.stage : null;
  }

  function claim(event: Event, target: Element) {
    claimed = event;
    event.stopImmediatePropagation();
    taps.get(target)?.(event);
  }

  // The page can have the browser send the bar a trusted click, from a label or an access key, but not the press before it.
  function click(event: Event, target: Element) {
    const common = lineage(target).find((element) => element.contains(pressed));
    pressed = null;
    if (common && !common.closest(':disabled')) handlers.bubble('click', common, event);
  }

  intercept(POINTER_EVENTS, (event) => {
    if (!event.isTrusted) return;
    const { type } = event;
    const byKey = type === 'click' && !(event as PointerEvent).pointerType;
    const target = targetOf(event, !byKey);
    if (type === 'pointerdown') pressed = target;
    if (type === 'pointermove' || type === 'pointerover') handlers.moveTo('pointer', target, event);
    if (type === 'pointerout' && !(event as PointerEvent).relatedTarget) handlers.moveTo('pointer', null, event);
    // A drag that began in the page, of a slider say, must hear of its end.
    if (!target || (!pressed && /^(pointer|mouse)up/.test(type))) return;
    claim(event, target);
    // Left to the browser, a file dropped on the bar would replace the page.
    if ((type === 'dragover' || type === 'drop') && hasFiles(event as DragEvent)) event.preventDefault();
    if (type === 'click') click(event, target);
    if (type === 'pointerdown' || type === 'drop') handlers.bubble(type, target, event);
  });

  intercept(TYPING_EVENTS, (event) => {
    if (!event.isTrusted) return;
    const { key, repeat } = event as KeyboardEvent;
    const target = targetOf(event, false);
    if (event.type === 'keyup' && held.delete(key)) event.stopImmediatePropagation();
    if (!target) return;
    claim(event, target);
    if (event.type !== 'keydown') return;
    held.add(key);
    // Escape would close the page's dialog.
    if (key === 'Escape') event.preventDefault();
    // A key held down must not go on to press the button that it brought the focus to.
    if (key === 'Enter' || key === ' ') pressed = repeat && pressed !== target ? null : target;
    if (!taps.has(target)) handlers.bubble('keydown', target, event);
  });

  return {
    standsIn: (target) => !!claimed?.eventPhase && (target === claimed.target || target === claimed.composedPath()[0]),
    tap: (element, listener) => taps.set(element, listener),
  };
}

export const hasFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes('Files');

/** `element`, or the host of the outermost closed shadow root around it: as far as a window's listener can see. */
function faceOf(element: Element): Element {
  let face = element;
  for (let root = element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (root.mode === 'closed') face = root.host;
  }
  return face;
}
