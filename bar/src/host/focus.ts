// While the focus is in the bar, the page believes that it is still where it was.
import { intercept } from '../intercept';
import type { Handlers } from './handlers';
import type { Shell } from './shell';

export interface Focus {
  /** Focuses an element of the bar, or of a frame in it, unheard by the page. */
  take(element: HTMLElement): void;
  /** From now until the reviewer moves on, `refocus` is called whenever the page takes the focus away. */
  hold(refocus: () => void): void;
  /** Call it when a text box loses the focus: it gives it back if a script took it. */
  lost(event: Event): void;
  /** Call it after the bar has moved. It gives the focus back to the text box that holds it. */
  barMoved(): void;
}

export function createFocus({ element, root }: Shell, handlers: Handlers): Focus {
  let taking = false;
  let refocus: (() => void) | undefined;
  /** The page's element whose blur was hidden from the page, and whether the window's was. */
  let pageFocus: EventTarget | undefined;
  let windowBlurHidden = false;
  /** Whether the latest element to be focused was the bar's. */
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

  /** Tells the page's element of the blur that was hidden from it, unless the focus has come back to it. */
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
  // A press on something that takes no focus fires no focus event.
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
      // A microtask runs during the dispatch of the reviewer's events, but only after one that a script caused.
      queueMicrotask(() => {
        if (event.eventPhase || document.activeElement?.matches('iframe:hover')) refocus = undefined;
        restore();
      });
    },
    barMoved() {
      // Focus that moves within a shadow root, ours or one of the page's that the bar is in, fires nothing outside it.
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
