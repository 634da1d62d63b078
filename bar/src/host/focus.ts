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
  /** Gives the focus back to the text box that holds it, after the bar has moved. */
  restore(): void;
}

export function createFocus({ element, root }: Shell, handlers: Handlers): Focus {
  let taking = false;
  let refocus: (() => void) | undefined;
  /** The page's element that was never told of its blur. */
  let left: EventTarget | undefined;
  let windowLeft = false;
  /** A press in the bar is about to move the focus, or a key has just been pressed in it. */
  const inBar = () => root.activeElement !== null;
  const restore = () => refocus?.();

  intercept(['blur', 'focusout'], (event) => {
    if (!event.isTrusted) return;
    const [source] = event.composedPath();
    if (source === window) {
      windowLeft = taking || inBar();
      if (windowLeft) event.stopImmediatePropagation();
      return;
    }
    const fromBar = source === element || wasInBar;
    if (fromBar) handlers.moveTo('focus', null, event);
    else if (taking || event.relatedTarget === element || element.matches(':active')) left ??= source;
    else if (!refocus) return;
    event.stopImmediatePropagation();
  });

  let wasInBar = false;
  intercept(['focus', 'focusin'], (event) => {
    if (!event.isTrusted) return;
    const [source] = event.composedPath();
    if (source === window) {
      if (windowLeft) event.stopImmediatePropagation();
      windowLeft = false;
      return;
    }
    wasInBar = inBar();
    if (wasInBar || refocus) event.stopImmediatePropagation();
    if (wasInBar) handlers.moveTo('focus', root.activeElement, event);
    else if (refocus) queueMicrotask(restore);
    else {
      const owed = left;
      left = undefined;
      if (owed && owed !== source) tellOfBlur(owed, event.target);
    }
  });

  // Focus that moves within a shadow root fires nothing outside it.
  const hearMovesWithin = (event: Event) => handlers.moveTo('focus', root.activeElement, event);

  intercept(['pointerdown'], (event) => {
    if (event.isTrusted) refocus = undefined;
  });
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
    restore() {
      root.addEventListener('focusin', hearMovesWithin);
      restore();
    },
  };
}

function tellOfBlur(target: EventTarget, relatedTarget: EventTarget | null) {
  for (const type of ['blur', 'focusout']) {
    target.dispatchEvent(new FocusEvent(type, { relatedTarget, composed: true, bubbles: type !== 'blur' }));
  }
}
