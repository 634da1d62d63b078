// A text area in its own blank iframe, so that the page gets none of its events and cannot edit it with `execCommand`.
// The iframe is a third of what the bar adds to a page load, so it is created only on the first hover or focus.
import type { Focus } from './focus';
import type { Handlers } from './handlers';
import type { TextBox, TextBoxOptions } from './host';
import type { Shell } from './shell';
import { hasFiles, type Shield } from './shield';

const FRAME_CSS =
  'html{color-scheme:dark}html,body,section{height:100%;margin:0;overflow:hidden}' +
  'textarea{display:block;box-sizing:border-box;width:100%;height:100%;margin:0;resize:none}';
const EVENTS = 'pointerdown keydown beforeinput input compositionstart compositionend paste dragover drop'.split(' ');
/** The key code of every key that an input method handles. */
const IME_KEY = 229;

export interface MountedTextBox extends TextBox {
  /** Call this after the bar has moved, because an iframe that left the document comes back empty. */
  mount(): void;
}

export function createTextBox(
  options: TextBoxOptions,
  shell: Shell,
  focus: Focus,
  shield: Shield,
  handlers: Handlers,
): MountedTextBox {
  const element = Object.assign(document.createElement('div'), { className: 'text-box' });
  const frame = document.createElement('iframe');
  // The iframe's document needs its own ARIA landmark, because the bar's landmark does not include it.
  const landmark = document.createElement('section');
  const area = Object.assign(document.createElement('textarea'), { placeholder: options.placeholder, dir: 'auto' });
  /** The text that the reviewer entered. Without an iframe, the page's editing commands can change `area.value`. */
  let text = '';
  let editing = false;
  let focused = false;
  let wantsFrame = false;

  function setLabel(label: string) {
    frame.title = landmark.ariaLabel = area.ariaLabel = label;
    if (frame.contentDocument) frame.contentDocument.title = label;
  }

  function moveIntoFrame() {
    if (wantsFrame) return;
    wantsFrame = true;
    // Adding an iframe crashes the browser's error page.
    if (location.protocol === 'chrome-error:') mountUnframed();
    else area.replaceWith(frame);
    mount();
  }

  function mount() {
    frame.addEventListener('load', mount);
    area.addEventListener('focus', onFocus);
    area.addEventListener('blur', onBlur);
    area.addEventListener('selectionchange', reportCaret);
    area.addEventListener('compositionend', handle);
    if (!frame.isConnected) return;
    const inner = frame.contentDocument;
    if (!inner) mountUnframed();
    else if (inner !== area.ownerDocument) mountFramed(inner, inner.defaultView as typeof window);
  }

  function mountFramed(inner: Document, view: typeof window) {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(FRAME_CSS + options.css);
    inner.adoptedStyleSheets = [sheet];
    inner.documentElement.lang = 'en';
    inner.title = frame.title;
    inner.body.appendChild(landmark).append(area);
    for (const type of EVENTS) view.addEventListener(type, handle, true);
  }

  // In a sandboxed page each iframe has its own origin, so we cannot access its document.
  function mountUnframed() {
    frame.replaceWith(area);
    shield.tap(area, handle);
  }

  function handle(event: Event) {
    // Chromium does not mark the end of a composition as trusted.
    if (!event.isTrusted && event.type !== 'compositionend') return;
    switch (event.type) {
      case 'pointerdown':
        return takeFocus();
      case 'keydown': {
        const key = event as KeyboardEvent;
        if (!key.isComposing && key.keyCode !== IME_KEY) options.onKeydown(key);
        return;
      }
      case 'beforeinput':
        editing = changesText(event as InputEvent);
        setTimeout(() => (editing = false));
        return;
      case 'input':
        return onInput();
      case 'compositionstart':
      case 'compositionend':
        return options.onComposingChange?.(event.type === 'compositionstart');
      case 'dragover':
        if (hasFiles(event as DragEvent)) event.preventDefault();
        return;
      case 'paste':
      case 'drop': {
        const { clipboardData } = event as ClipboardEvent;
        const files = [...((clipboardData ?? (event as DragEvent).dataTransfer)?.files ?? [])];
        if (files.length === 0) return;
        // A word processor copies text together with an image of it: paste that text. A file manager copies a file
        // together with its name: do not paste the name.
        const words = clipboardData?.getData('text/plain');
        if (!words || words.startsWith('file:') || files.some(({ name }) => words.includes(name)))
          event.preventDefault();
        options.onFiles?.(files);
      }
    }
  }

  /** An edit that changes nothing fires no `input`, so the page's next edit would be mistaken for the reviewer's. */
  function changesText({ inputType }: InputEvent) {
    const { selectionStart, selectionEnd } = area;
    return /Backward/.test(inputType) ? selectionEnd > 0 : !/Forward/.test(inputType) || selectionStart < text.length;
  }

  // `execCommand` fires a trusted `input`, but no `beforeinput`.
  function onInput() {
    const byReviewer = editing || frame.isConnected;
    editing = false;
    if (!byReviewer) {
      area.value = text;
      return;
    }
    text = area.value;
    options.onInput();
  }

  function reportCaret() {
    if (focused) options.onCaretChange?.([text.length - area.selectionStart, text.length - area.selectionEnd]);
  }

  function takeFocus() {
    moveIntoFrame();
    mount();
    if (!area.disabled && element.checkVisibility({ visibilityProperty: true })) {
      focus.take(area);
      focus.hold(takeFocus);
    } else focus.take(element.closest('#layer') ?? element);
  }

  function setFocused(now: boolean) {
    if (focused === now) return;
    focused = now;
    options.onFocusChange?.(now);
    options.onComposingChange?.(false);
    reportCaret();
  }
  function onFocus() {
    focus.hold(takeFocus);
    setFocused(true);
  }
  function onBlur(event: Event) {
    focus.lost(event);
    setFocused(false);
  }

  // Move the focus out of a frame that has been hidden, or key presses would still go to it.
  new ResizeObserver(() => focused && takeFocus()).observe(element);
  handlers.on(element, 'enter', () => (area.matches(':focus') && !wantsFrame ? takeFocus() : moveIntoFrame()));
  element.id = `text-box-${Math.random().toString(36).slice(2)}`;
  shell.style(`#${element.id}{textarea{resize:none}${options.css}}`);
  element.append(area);
  setLabel(options.label);
  mount();

  return {
    element,
    mount,
    focus(caret) {
      takeFocus();
      if (caret) area.setSelectionRange(text.length - caret[0], text.length - caret[1]);
    },
    get label() {
      return frame.title;
    },
    set label(label) {
      if (label !== frame.title) setLabel(label);
    },
    get value() {
      return text;
    },
    set value(value) {
      if (value) moveIntoFrame();
      if (area.value !== value) area.value = value;
      text = area.value;
    },
    get disabled() {
      return area.disabled;
    },
    set disabled(disabled) {
      area.disabled = disabled;
    },
    get focused() {
      return focused;
    },
    get contentHeight() {
      const { scrollTop } = area;
      area.style.height = '0';
      const height = area.scrollHeight + area.offsetHeight - area.clientHeight;
      area.style.height = '';
      area.scrollTop = scrollTop;
      return height;
    },
  };
}
