import { batch, effect, signal } from '@preact/signals-core';
import { intercept, onNewRoot } from '../../intercept';
import type { Core } from '../bar';
import { isFloating, mergeDraft, toDraft } from '../model/draft';
import type { Slot } from '../model/model';
import { isBlank, newNote } from '../model/note';
import { whenFalse } from '../model/when';
import { carryOver } from './resume';

/** Sends `hello` to the session, restores the tab's draft, and then sends the draft after every change. */
export function syncDraft({ model, session, warn, focus, overlay }: Core): void {
  // The response can arrive before the document has a root element, when a box cannot be measured or focused yet.
  const hasRoot = new Promise<void>(onNewRoot);
  const restored = signal(false);
  /** The box in use. Unlike the focus, it survives a switch of windows and the blur of a document that is unloading. */
  const activeBox = signal<Slot | null>(null);
  const { restoring } = model;
  /**
   * The previous document's scroll target. It is left out of the draft, or a later reload would scroll the page again.
   */
  let inheritedTarget: string | null = null;

  async function restore() {
    restoring.value = true;
    try {
      const { draft } = await session.request('hello', {});
      await hasRoot;
      // Load the overlay first so that the floating box can take the focus, or the next keys go to the general box.
      if (model.resuming.value && draft.notes?.some(isFloating)) await overlay();
      // Changing a box's text would interrupt an IME composition.
      await whenFalse(model.composing);
      mergeDraft(model, draft);
      inheritedTarget = model.scrollTarget.value;
      restored.value = true;
    } catch (reason) {
      warn(reason);
      // Without a session the overlay cannot load, so correct the inset inherited from the previous document here.
      model.covered.value = model.barHeight.value;
    }
    restoring.value = false;
  }

  [model.resuming.value, model.covered.value] = carryOver(() => {
    const slot = activeBox.value;
    const inUse = slot === 'general' ? !isBlank(model.general.value) : Boolean(slot && model.floating.value);
    return [model.resuming.value || inUse, model.covered.value];
  });
  if (model.resuming.value) void hasRoot.then(() => focus('general'));

  model.typing.subscribe((slot) => {
    if (slot) activeBox.value = slot;
  });
  // Set `activeBox` before the focus arrives, in case the tab navigates while the box is opening.
  model.focusRequest.subscribe((request) => {
    if (request?.on === 'floating') activeBox.value = 'floating';
  });
  // The window only gets events from outside the text boxes.
  intercept(['pointerup', 'keydown'], ({ isTrusted }) => {
    if (isTrusted && !model.typing.value) activeBox.value = null;
  });

  effect(() => {
    // Reading `lost` runs this again when the session comes back.
    const lost = model.lost.value;
    // A draft sent before the saved draft is restored would overwrite it.
    if (!restored.value) {
      if (!lost && !restoring.peek()) void restore();
      return;
    }
    const target = model.scrollTarget.value;
    if (target !== inheritedTarget) inheritedTarget = null;
    const draft = toDraft(model, { typing: activeBox.value, scrollTarget: inheritedTarget ? null : target });
    session.request('draft', { draft, composing: model.composing.value }).catch(warn);
  });

  // A document restored from the back-forward cache has stale state, so reset it and restore the draft again.
  intercept(['pageshow'], ({ isTrusted, persisted }) => {
    if (!isTrusted || !persisted || !restored.value) return;
    batch(() => {
      restored.value = model.selecting.value = model.folded.value = false;
      model.floating.value = model.panel.value = model.typing.value = null;
      model.general.value = newNote();
      model.aside.value = [];
    });
  });
}
