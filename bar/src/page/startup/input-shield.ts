// Keeps the reviewer's input from the page while Select is on.
import { intercept } from '../../intercept';
import { isNavigationKey, shortcutOf } from '../shortcuts';
import type { Command, Owns } from '../surface';

const POINTER = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerover', 'pointerout'] as const;
/** Events whose default action would work the page. */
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
/** Controls that would take a scrolling key for themselves. */
const CONTROL = 'input,textarea,select,button,summary,video,audio,:read-write';

export interface ShieldEvents {
  /** Every trusted pointer event, in Select or not. `ours` is true of those aimed at the bar. */
  pointer(event: PointerEvent, ours: boolean): void;
  /** An arrow key or Enter was pressed. */
  navigate(key: string): void;
  /** Tab has moved the focus to `element`. */
  tabbed(element: Element): void;
  /** A scrolling key was pressed in a control, which would have taken it for itself. */
  scroll(control: Element, event: KeyboardEvent): void;
  command(command: Command): void;
}

/** Call it while the script first runs. The page's own synthetic events are never touched. */
export function shieldInput(isOn: () => boolean, owns: Owns, events: ShieldEvents): void {
  const isPages = (event: Event) => event.isTrusted && !owns(event.target);
  const stop = (event: Event, cancel: boolean) => {
    event.stopImmediatePropagation();
    if (cancel) event.preventDefault();
  };

  intercept(CANCELLED, (event) => isOn() && isPages(event) && stop(event, true));
  intercept(STOPPED, (event) => isOn() && isPages(event) && stop(event, false));
  intercept(POINTER, (event) => {
    if (isOn() && isPages(event)) stop(event, event.type === 'pointerdown');
    if (event.isTrusted) events.pointer(event, owns(event.target));
  });

  // A key is released after Select has ended, if it is the one that ended it.
  const taken = new Set<string>();
  intercept(['keydown'], (event) => {
    if (!isPages(event)) return;
    const target = event.composedPath()[0] as Element;
    const shortcut = shortcutOf(event, event.altKey && !isOn() && target.matches?.(':read-write'));
    taken.delete(event.code);
    if (!shortcut && !isOn()) return;
    taken.add(event.code);
    const browsers = event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Tab|Browser.*)$/.test(event.key);
    const scrolls = SCROLLING_KEY.test(event.key);
    const inControl = target.matches?.(CONTROL);
    stop(event, !!shortcut || !(browsers || (scrolls && !inControl)));

    if (shortcut || event.key === 'Escape') {
      if (!event.repeat) events.command(shortcut ?? 'escape');
    } else if (isNavigationKey(event)) events.navigate(event.key);
    else if (scrolls && inControl && !browsers) events.scroll(target, event);
  });
  intercept(['keyup'], (event) => {
    if (!isPages(event) || !(taken.delete(event.code) || isOn())) return;
    stop(event, false);
    if (isOn() && event.key === 'Tab') events.tabbed(event.composedPath()[0] as Element);
  });
}
