import { batch, effect, signal } from '@preact/signals-core';
import { intercept, onNewRoot } from '../../intercept';
import type { Core } from '../bar';
import { isFloating, mergeDraft, toDraft } from '../model/draft';
import type { Slot } from '../model/model';
import { isBlank, newNote } from '../model/note';
import { whenFalse } from '../model/when';
import { handOn } from './resume';

/** Says hello to the session, takes up the tab's draft, and from then on sends it at every change. */
export function syncDraft({ model, session, warn, focus, overlay }: Core): void {
  // The answer can come before the document has a root, when a box could be neither measured nor focused.
  const hasRoot = new Promise<void>(onNewRoot);
  const restored = signal(false);
  /** The box in use. Unlike the focus, this outlasts a switch of windows and the blur of a document that is going. */
  const activeBox = signal<Slot | null>(null);
  const { restoring } = model;
  /** The last document's scroll target. It is not handed on, or some later reload would scroll the page. */
  let inheritedTarget: string | null = null;

  async function restore() {
    restoring.value = true;
    try {
      const { draft } = await session.request('hello', {});
      await hasRoot;
      // The floating box must be able to take the focus at once, or the next keys would stay in the general one.
      if (model.resuming.value && draft.notes?.some(isFloating)) await overlay();
      // New text in a box would break off its composition.
      await whenFalse(model.composing);
      mergeDraft(model, draft);
      inheritedTarget = model.scrollTarget.value;
      restored.value = true;
    } catch (reason) {
      warn(reason);
      // With no session there is no overlay either, to correct the inset that was handed on.
      model.covered.value = model.barHeight.value;
    }
    restoring.value = false;
  }

  [model.resuming.value, model.covered.value] = handOn(() => {
    const slot = activeBox.value;
    const inUse = slot === 'general' ? !isBlank(model.general.value) : Boolean(slot && model.floating.value);
    return [model.resuming.value || inUse, model.covered.value];
  });
  if (model.resuming.value) void hasRoot.then(() => focus('general'));

  model.typing.subscribe((slot) => {
    if (slot) activeBox.value = slot;
  });
  // Ahead of the focus itself, in case the box opens on the way to another page.
  model.focusRequest.subscribe((request) => {
    if (request?.on === 'floating') activeBox.value = 'floating';
  });
  // The window hears only what is done outside the boxes.
  intercept(['pointerup', 'keydown'], ({ isTrusted }) => {
    if (isTrusted && !model.typing.value) activeBox.value = null;
  });

  effect(() => {
    // Reading `lost` runs this again when the session comes back.
    const lost = model.lost.value;
    // A draft sent before the last one is restored would replace it.
    if (!restored.value) {
      if (!lost && !restoring.peek()) void restore();
      return;
    }
    const target = model.scrollTarget.value;
    if (target !== inheritedTarget) inheritedTarget = null;
    const draft = toDraft(model, { typing: activeBox.value, scrollTarget: inheritedTarget ? null : target });
    session.request('draft', { draft, composing: model.composing.value }).catch(warn);
  });

  // A document back from the back-forward cache holds what the tab had when it left.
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
