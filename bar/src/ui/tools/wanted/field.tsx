// The text boxes of Edit text and Adjust.
import { type Signal, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TextBox } from '../../../host/host';
import { handleShortcut } from '../../control/keys';
import { type OverlayBar, useBar } from '../../overlay/context';
import textarea from '../../style/textarea.css';

export interface Field {
  box: TextBox;
  focused: Signal<boolean>;
  /** Focuses it with all of its text selected. */
  select(): void;
}

interface FieldOptions {
  label: string;
  css?: string;
  onInput(text: string): void;
  /** True if it handled the key. */
  onKeydown?(event: KeyboardEvent): boolean;
  onFocus?(): void;
}

/** A text box in which Enter adds the floating note. Create each field once, because the host never frees it. */
export function createField(bar: OverlayBar, { label, css = '', onInput, onKeydown, onFocus }: FieldOptions): Field {
  const { model, host, notes } = bar;
  const focused = signal(false);
  const box = host.textBox({
    label,
    placeholder: '',
    css: textarea + css,
    onInput: () => onInput(box.value),
    onKeydown(event) {
      if (handleShortcut(bar, event)) return;
      if (onKeydown?.(event)) return event.preventDefault();
      if (event.key !== 'Enter' || event.shiftKey) return;
      event.preventDefault();
      notes.add('floating');
    },
    onFocusChange(now) {
      focused.value = now;
      if (now || model.typing.peek() === 'floating') model.typing.value = now ? 'floating' : null;
      if (now) onFocus?.();
    },
    onComposingChange: (composing) => (model.composing.value = composing),
  });
  box.element.classList.add('editor');
  return { box, focused, select: () => box.focus([box.value.length, 0]) };
}

interface FieldViewProps {
  field: Field;
  text: string;
  class?: string;
  /** Goes before the text. */
  children?: ComponentChildren;
}

export function FieldView({ field: { box, focused }, text, class: className = '', children }: FieldViewProps) {
  const ref = useRef<HTMLDivElement>(null);
  const { host } = useBar();
  useLayoutEffect(() => {
    ref.current?.append(box.element);
    // A frame that is removed with the focus in it reports no blur.
    return () => void (box.focused && host.focus(host.layer));
  }, [box]);
  useLayoutEffect(() => {
    box.value = text;
  }, [box, text]);
  return (
    <div class={`field ${className}${focused.value ? ' focused' : ''}`}>
      {children}
      <div ref={ref} class="field-text" />
    </div>
  );
}
