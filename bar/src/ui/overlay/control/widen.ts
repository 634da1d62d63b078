// Moves the floating note's pin to one of its element's ancestors.
import { batch } from '@preact/signals';
import type { Pick } from '../../../page/surface';
import { isMissing } from '../../../page/surface';
import type { Bar, Outbox } from '../../bar';
import { indexOfPick } from '../model/elements';
import { isCurrentView } from '../model/view';
import { withToolChangesAsText } from '../model/widened';
import type { Pins } from './pins';
import type { ToolControl } from './tools';

/** `index` is among the surface's `ancestors`, so 0 is the parent. */
export type Widen = (index: number) => void;

const NOT_ON_PAGE = 'The element is not on the page now. Make it appear, then try again.';

const nextFrame = () => new Promise(requestAnimationFrame);

export function createWiden(bar: Bar, outbox: Outbox, pins: Pins, tools: ToolControl): Widen {
  const { model, surface, notes, focus, warn } = bar;
  const { floating, locations, notice } = model;

  async function pickInSight(key: string, index: number): Promise<Pick | null> {
    const pick = await surface.pickAncestor(key, index);
    if (!pick || pick.visible) return pick;
    surface.reveal(key);
    await nextFrame();
    return surface.pickAncestor(key, index);
  }

  async function widen(key: string, index: number, hadPreview: boolean) {
    // The preview ends with the next render, and the page must be without it when it is read and photographed.
    if (hadPreview) await nextFrame().then(nextFrame);
    const pick = await pickInSight(key, index);
    const note = floating.value;
    if (note?.key !== key) return;
    if (!pick?.visible) return warn('Gloss could not select the parent element. Scroll it into view and try again.');
    // The ancestor may be one of the note's further elements already.
    const twin = indexOfPick(note, pick, locations.value) - 1;
    await batch(() => {
      notes.change(key, { pin: pick.pin, also: note.also?.filter((_, at) => at !== twin) });
      return pins.capture(key, pick);
    });
  }

  return (index) => {
    const note = floating.value;
    if (!note) return;
    focus('floating');
    if (!isCurrentView(note.view))
      return warn('To select a parent, go back to the width and colour scheme in which you started this comment.');
    if (isMissing(locations.value.get(note.key))) return warn(NOT_ON_PAGE);
    // Do this now, not in the queued job, because Enter sends the text as it is when the key is pressed.
    const asWords = withToolChangesAsText(note);
    batch(() => {
      tools.open.value = model.aim.value = null;
      if (!asWords) return;
      notes.change(note.key, asWords);
      notice.value = { text: 'Your changes to the inner element were added to the comment as text.' };
    });
    void outbox.enqueue(() => widen(note.key, index, asWords !== null));
  };
}
