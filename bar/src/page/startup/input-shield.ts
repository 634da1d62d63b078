// Blocks the reviewer's input from reaching the page while Select is on.
import { intercept } from '../../intercept';
import { isNavigationKey, shortcutOf } from '../shortcuts';
import type { Command, Owns } from '../surface';

const POINTER = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerover', 'pointerout'] as const;
/** Events whose default action would operate the page. */
const CANCELLED = [
  ...['mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu', 'dragstart'],
  ...['beforeinput', 'paste', 'cut', 'drop'],
] as (keyof WindowEventMap)[];
const STOPPED = [
  ...['pointerenter', 'pointerleave', 'gotpointercapture', 'lostpointercapture'],
  ...['mousemove', 'mouseover', 'mouseout', 'mouseenter', 'mouseleave'],
  ...['touchstart', 'touchmove', 'touchend', 'keypress'],
] as (keyof WindowEventMap)[];
const SCROLLING_KEY = /^(Page(Up|Down)|Home|End| )$/;
/** Controls that would consume a scrolling key. */
const CONTROL = 'input,textarea,select,button,summary,video,audio,:read-write';

export interface ShieldEvents {
  /** Called for every trusted pointer event, whether or not Select is on. `ours` is true for events on the bar. */
  pointer(event: PointerEvent, ours: boolean): void;
  /** An arrow key or Enter was pressed. */
  navigate(key: string): void;
  /** Tab has moved the focus to `element`. */
  tabbed(element: Element): void;
  /** A scrolling key was pressed in a control that would have consumed it. */
  scroll(control: Element, event: KeyboardEvent): void;
  command(command: Command): void;
}

/** Call this when the script starts. The page's own synthetic events are never blocked. */
export function shieldInput(isOn: () => boolean, owns: Owns, events: ShieldEvents): void {
  const isPageEvent = (event: Event) => event.isTrusted && !owns(event.target);
  const stop = (event: Event, cancel: boolean) => {
    event.stopImmediatePropagation();
    if (cancel) event.preventDefault();
  };

  intercept(CANCELLED, (event) => isOn() && isPageEvent(event) && stop(event, true));
  intercept(STOPPED, (event) => isOn() && isPageEvent(event) && stop(event, false));
  intercept(POINTER, (event) => {
    if (isOn() && isPageEvent(event)) stop(event, event.type === 'pointerdown');
    if (event.isTrusted) events.pointer(event, owns(event.target));
  });

  // Keys whose keydown was blocked. The keyup of the key that ends Select comes later, and must be blocked too.
  const taken = new Set<string>();
  intercept(['keydown'], (event) => {
    if (!isPageEvent(event)) return;
    const target = event.composedPath()[0] as Element;
    const shortcut = shortcutOf(event, event.altKey && !isOn() && target.matches?.(':read-write'));
    taken.delete(event.code);
    if (!shortcut && !isOn()) return;
    taken.add(event.code);
    const isBrowserKey = event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Tab|Browser.*)$/.test(event.key);
    const scrolls = SCROLLING_KEY.test(event.key);
    const inControl = target.matches?.(CONTROL);
    stop(event, !!shortcut || !(isBrowserKey || (scrolls && !inControl)));

    if (shortcut || event.key === 'Escape') {
      if (!event.repeat) events.command(shortcut ?? 'escape');
    } else if (isNavigationKey(event)) events.navigate(event.key);
    else if (scrolls && inControl && !isBrowserKey) events.scroll(target, event);
  });
  intercept(['keyup'], (event) => {
    if (!isPageEvent(event) || !(taken.delete(event.code) || isOn())) return;
    stop(event, false);
    if (isOn() && event.key === 'Tab') events.tabbed(event.composedPath()[0] as Element);
  });
}
