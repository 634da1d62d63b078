// Hooks that keep the keyboard's focus where a dialog's user expects it.
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useBar } from '../context';

type ElementRef = RefObject<HTMLElement | null>;

/** Focuses a dialog, or its `data-autofocus` element, when it opens. Restores the previous focus when it closes. */
export function useDialogFocus(ref: ElementRef): void {
  const { model, host, focus } = useBar();
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    const opener = host.root.activeElement;
    // Do not take the focus if the reviewer started typing while the overlay was loading.
    if (!model.typing.peek()) host.focus(dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog);
    return () => {
      if (!dialog.contains(host.root.activeElement)) return;
      if (opener instanceof HTMLButtonElement && opener.checkVisibility()) host.focus(opener);
      else if (!model.floating.peek()) focus('strip');
    };
  }, [ref, model, host, focus]);
}

/** Focuses an element when a render removes the control inside it that had the focus. */
export function useFocusFallback(ref: ElementRef): void {
  const { host } = useBar();
  const hasFocus = () => ref.current?.contains(host.root.activeElement);
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    if (hadFocus && ref.current && !hasFocus()) host.focus(ref.current);
  });
}
