// The Edit text tool.
import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { shownWith } from '../../model/note';
import type { OverlayBar } from '../../overlay/context';
import type { PanelProps } from '../../overlay/control/tools';
import { createField, FieldView } from './field';
import { useFocusOnOpen } from './focus';
import type { PreviewControl } from './preview';
import { Remark } from './remark';

const MAX_HEIGHT = 136;
/** A pin's text of this length may have been cut. */
const CUT_TEXT = 79;

export function createEditText(bar: OverlayBar, preview: PreviewControl) {
  const { model, notes } = bar;
  /** The element's own words: undefined until they have been read, and null if they cannot be edited. */
  const original = signal<string | null | undefined>(undefined);
  /** The field's text once the reviewer has changed it, with any white space that the suggestion drops. */
  const typed = signal<string | undefined>(undefined);
  preview.identity.subscribe(() => {
    original.value = typed.value = undefined;
  });

  const field = createField(bar, {
    label: 'New text',
    onInput(text) {
      const note = model.floating.peek();
      if (!note) return;
      typed.value = text;
      const suggestion = text.trim() === original.peek() ? undefined : text.trim();
      notes.change(note.key, { shown: shownWith(note, { suggestion }) });
    },
  });

  async function readOriginal(id: string | null) {
    const [identity, pin] = [preview.identity.peek(), preview.subject.peek()?.pin];
    if (!pin) return;
    const read = id && !pin.quote ? await preview.readWords(id) : null;
    if (identity !== preview.identity.peek()) return;
    const stored = pin.quote ?? (pin.text.length < CUT_TEXT ? pin.text : null);
    original.value = read ? (read.words ?? null) : (original.peek() ?? stored);
  }

  return function EditText({ note, onResize }: PanelProps) {
    const [id, identity] = [preview.foundId.value, preview.identity.value];
    const text = typed.value ?? note.shown?.suggestion ?? original.value;
    const hasField = typeof text === 'string';

    useLayoutEffect(() => void readOriginal(id).catch(bar.warn), [id, identity]);
    useLayoutEffect(() => {
      if (hasField) field.box.element.style.height = `${Math.min(field.box.contentHeight, MAX_HEIGHT)}px`;
      onResize();
    }, [text]);
    useFocusOnOpen(bar, hasField ? field : undefined);

    if (text === undefined) return null;
    if (text === null)
      return <p class="hint remark">Gloss cannot edit all of this text. Select some of its words instead.</p>;
    return (
      <div class="tool-panel">
        <div class="labelled">
          <span aria-hidden="true">New text</span>
          <FieldView field={field} text={text} />
        </div>
        <Remark preview={preview} hint="The page previews it as you type. Enter adds it." />
      </div>
    );
  };
}
