// The menu's field for a width. It outlives the menu, because a text box cannot be disposed of.
import { type Signal, signal } from '@preact/signals';
import type { TextBox } from '../../../host/host';
import type { Bar } from '../../bar';
import { handleShortcut } from '../../control/keys';
import css from '../../style/textarea.css';
import { parseWidth } from '../model/width';

export interface WidthField {
  box: TextBox;
  focused: Signal<boolean>;
  /** Why the typed width is invalid. */
  error: Signal<string>;
  /** Applies the width, and closes the menu so that the page can be seen. */
  choose(width: number): void;
}

export function createWidthField(bar: Bar): WidthField {
  const { model, session, host, warn } = bar;
  const [focused, error] = [signal(false), signal('')];

  function choose(width: number) {
    model.panel.value = null;
    session.request('viewport', { preset: 'full', width }).catch(warn);
  }

  const box = host.textBox({
    label: 'Width',
    placeholder: 'Any',
    css: `${css}textarea{white-space:nowrap;border-width:4px 0}`,
    onInput: () => (error.value = ''),
    onKeydown(event) {
      if (handleShortcut(bar, event) || event.key !== 'Enter') return;
      event.preventDefault();
      const parsed = parseWidth(box.value);
      if ('width' in parsed) choose(parsed.width);
      else error.value = parsed.error;
    },
    onFocusChange: (now) => (focused.value = now),
  });
  box.element.classList.add('editor');
  return { box, focused, error, choose };
}
