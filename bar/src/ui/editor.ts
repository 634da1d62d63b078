// What the two text boxes share.
import type { TextBox } from '../host/host';
import type { Bar } from './bar';
import { handleShortcut } from './control/keys';
import type { Slot } from './model/model';
import css from './style/textarea.css';

/** A text box that writes to the note in `slot`. */
export function createEditor(bar: Bar, slot: Slot, label: string, placeholder: string): TextBox {
  const { model, host, notes } = bar;
  const box = host.textBox({
    label,
    placeholder,
    css,
    onInput() {
      const note = model[slot].peek();
      if (note) notes.change(note.key, { body: box.value });
    },
    onKeydown(event) {
      if (event.key === 'Backspace' && model.resuming.peek() && !box.value) model.earlyBackspaces.value++;
      if (handleShortcut(bar, event) || event.key !== 'Enter' || event.shiftKey) return;
      event.preventDefault();
      notes.add(slot);
    },
    onFocusChange(focused) {
      if (focused || model.typing.peek() === slot) model.typing.value = focused ? slot : null;
    },
    onCaretChange(caret) {
      if (`${caret}` !== `${model.caret.peek()}`) model.caret.value = caret;
    },
    onComposingChange: (composing) => (model.composing.value = composing),
    onFiles: (files) => notes.attach(slot, files),
  });
  box.element.classList.add('editor');
  return box;
}

/** A `drop` handler that attaches the files to the note in `slot`. */
export const attachDropped =
  ({ notes }: Bar, slot: Slot) =>
  (event: DragEvent) => {
    event.preventDefault();
    notes.attach(slot, [...(event.dataTransfer?.files ?? [])]);
    return true;
  };
