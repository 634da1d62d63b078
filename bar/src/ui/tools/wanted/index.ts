// Edit text and Adjust: the tools that say what an element should be, and preview that on the page.
import type { Note } from '../../../protocol';
import type { OverlayBar } from '../../overlay/context';
import { createAdjust } from './adjust';
import { createAdjustments } from './adjustments';
import { createEditText } from './edit-text';
import { createPreviewControl } from './preview';
import css from './wanted.css';

export function mountWanted(bar: OverlayBar) {
  const preview = createPreviewControl(bar);
  const adjustments = createAdjustments(bar, preview);
  bar.host.style(css);
  return {
    EditText: createEditText(bar, preview),
    Adjust: createAdjust(bar, preview, adjustments),

    async prepare(note: Note): Promise<Note> {
      const error = note.key === bar.model.floating.value?.key && adjustments.error.value;
      if (error) {
        bar.tools.open.value = 'adjust';
        throw new Error(`${error} Correct it, or empty its field.`);
      }
      return { ...note, wantedPicture: await preview.photograph(note) };
    },
  };
}
