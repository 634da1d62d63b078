// Hides focus changes from the page: while the focus is in the bar, the page acts as if its element still had it.
import { intercept } from '../intercept';
import type { Handlers } from './handlers';
import type { Shell } from './shell';

export interface Focus {
  /** Focuses an element of the bar, or of a frame in the bar, and hides the focus events from the page. */
  take(element: HTMLElement): void;
  /** Calls `refocus` whenever the page takes the focus away, until the reviewer moves the focus themselves. */
  hold(refocus: () => void): void;
  /** Call this when a text box loses the focus. If a script took the focus, the box gets it back. */
  lost(event: Event): void;
  /** Call this after the bar has moved. It restores the focus to the text box that was holding it. */
  barMoved(): void;
}

export function createFocus({ element, root }: Shell, handlers: Handlers): Focus {
  let taking = false;
  let refocus: (() => void) | undefined;
  /** The page element whose blur event was hidden from the page, and whether the window's blur was hidden. */
  let pageFocus: EventTarget | undefined;
  let windowBlurHidden = false;
  /** Whether the most recently focused element is in the bar. */
  let ours = false;
  const inBar = () => root.activeElement !== null;
  const restore = () => refocus?.();
  const notifyHandlers = (event: Event) => handlers.moveTo('focus', root.activeElement, event);

  function onBlur(event: Event) {
    if (!event.isTrusted) return;
    const [source] = event.composedPath();
    if (source === window) {
      windowBlurHidden = taking || inBar();
      if (!windowBlurHidden) return;
    } else if (source === element || ours) handlers.moveTo('focus', null, event);
    else if (taking || (event as FocusEvent).relatedTarget === element || element.matches(':active'))
      pageFocus ??= source;
    else if (!refocus) return;
    event.stopImmediatePropagation();
  }

  function onFocus(event: Event) {
    if (!event.isTrusted) return;
    const [source] = event.composedPath();
    if (source === window) {
      if (windowBlurHidden) event.stopImmediatePropagation();
      windowBlurHidden = false;
      return;
    }
    ours = inBar();
    if (ours || refocus) event.stopImmediatePropagation();
    if (ours) notifyHandlers(event);
    else if (refocus) queueMicrotask(restore);
    else releasePageFocus(source, event.target);
  }

  /** Sends the hidden blur event to the page's element, unless that element has the focus again. */
  function releasePageFocus(focused?: EventTarget, relatedTarget?: EventTarget | null) {
    const left = pageFocus;
    pageFocus = undefined;
    if (left && left !== focused) dispatchBlur(left, relatedTarget);
  }

  intercept(['blur', 'focusout'], onBlur);
  intercept(['focus', 'focusin'], onFocus);
  intercept(['pointerdown'], (event) => {
    if (event.isTrusted) refocus = undefined;
  });
  // Pressing on an element that is not focusable fires no focus event.
  intercept(['mousedown'], (event) =>
    setTimeout(() => event.isTrusted && !event.defaultPrevented && !inBar() && releasePageFocus()),
  );
  // Keys meant for a text box must not reach the page in the moment before the box has its focus back.
  intercept(['keydown', 'keypress', 'keyup', 'beforeinput'], (event) => {
    if (!event.isTrusted || !refocus || inBar()) return;
    event.stopImmediatePropagation();
    restore();
    if (!inBar()) refocus = undefined;
  });

  return {
    take(target) {
      refocus = undefined;
      taking = true;
      target.focus({ preventScroll: true });
      taking = false;
    },
    hold(callback) {
      refocus = callback;
    },
    lost(event) {
      if (taking) return;
      // If the reviewer caused the event, the microtask runs during its dispatch. If a script did, it runs afterwards.
      queueMicrotask(() => {
        if (event.eventPhase || document.activeElement?.matches('iframe:hover')) refocus = undefined;
        restore();
      });
    },
    barMoved() {
      // A focus change within a shadow root fires no event outside that root. So listen on our root, and on the page's
      // shadow root if the bar is inside one.
      root.addEventListener('focusin', notifyHandlers);
      const around = element.getRootNode();
      if (around instanceof ShadowRoot) {
        for (const type of ['blur', 'focusout']) around.addEventListener(type, onBlur, true);
        for (const type of ['focus', 'focusin']) around.addEventListener(type, onFocus, true);
      }
      restore();
    },
  };
}

function dispatchBlur(target: EventTarget, relatedTarget?: EventTarget | null) {
  for (const type of ['blur', 'focusout']) {
    target.dispatchEvent(new FocusEvent(type, { relatedTarget, composed: true, bubbles: type !== 'blur' }));
  }
}
