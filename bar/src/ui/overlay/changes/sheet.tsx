import type { ComponentChildren } from 'preact';
import * as icons from '../../icons';
import { IconButton } from '../components/button';
import { useBar, useEvents } from '../context';
import { useDialogFocus, useFocusFallback } from '../panels/focus';

interface SheetProps {
  title: ComponentChildren;
  rail?: ComponentChildren;
  children: ComponentChildren;
  /**
   * Handlers for unmodified keys, by key name. If a button has the focus, Enter presses it instead, unless it is the
   * current slide's thumbnail.
   */
  keys?: Record<string, () => void>;
}

/** A dialog over the whole page. */
export function Sheet({ title, rail, children, keys = {} }: SheetProps) {
  const { model, host } = useBar();
  const close = () => (model.viewing.value = null);
  const ref = useEvents<HTMLDivElement>({
    click({ clientX, clientY }) {
      if (host.root.elementFromPoint(clientX, clientY) === ref.current) close();
    },
    keydown(event) {
      const { key, altKey, ctrlKey, metaKey, repeat } = event;
      const act = keys[key.length === 1 ? key.toLowerCase() : key];
      if (!act || altKey || ctrlKey || metaKey || model.typing.value) return;
      if (key === 'Enter' && host.root.activeElement?.matches('button:not([aria-current])')) return;
      event.preventDefault();
      // Holding Enter down must not accept slides that the reviewer has not seen.
      if (!repeat || key !== 'Enter') act();
      return true;
    },
  });
  useDialogFocus(ref);
  useFocusFallback(ref);

  return (
    <div ref={ref} class="viewer delays-shot" role="dialog" aria-label="Closer look" tabIndex={-1}>
      <div class="sheet surface">
        <div class="title">
          {title}
          <IconButton name="Close" path={icons.close} onClick={close} />
        </div>
        {rail}
        {children}
      </div>
    </div>
  );
}

/** A part of a sheet that scrolls. */
export const Pane = ({ class: className, children }: { class: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  <div class={`scroll ${className}`} tabIndex={0}>
    {children}
  </div>
);
