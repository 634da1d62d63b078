// Turns the model into the draft that outlives a document, and back.
import { batch } from '@preact/signals-core';
import type { Draft, Note } from '../../protocol';
import type { Model, Slot } from './model';
import { hasWords, isBlank } from './note';

/** What a draft holds besides the boxes' text. */
interface DraftUI {
  selecting?: boolean;
  folded?: boolean;
  typing?: Slot | null;
  scrollTarget?: string | null;
  list?: boolean;
}

const isFloating = (note: Note) => Boolean(note.pin ?? note.edits ?? note.reopens);

export function toDraft(model: Model, { typing, scrollTarget }: DraftUI): Draft {
  const ui: DraftUI = {
    selecting: model.selecting.value,
    folded: model.folded.value,
    typing,
    scrollTarget,
    // The list stays open only on the way to one of its comments.
    list: model.panel.value === 'list' && Boolean(scrollTarget),
  };
  const notes = model.openNotes.value.filter((note) => isFloating(note) || !isBlank(note));
  return { notes, aside: model.aside.value, ui };
}

/** Adds the last document's draft to whatever the reviewer has done in this one already. */
export function mergeDraft(model: Model, { notes, aside = [], ui }: Draft): void {
  const { selecting, folded, typing, scrollTarget, list }: DraftUI = ui ?? {};
  const general = notes?.find((note) => !isFloating(note));
  const floating = notes?.find(isFloating) ?? null;
  const displaced = model.floating.value && floating && hasWords(floating) ? [floating] : [];
  batch(() => {
    if (general) {
      const { body, images = [] } = model.general.value;
      model.general.value = { ...general, body: general.body + body, images: [...(general.images ?? []), ...images] };
    }
    model.floating.value ??= floating;
    model.aside.value = [...aside, ...displaced, ...model.aside.value];
    if (selecting) model.selecting.value = true;
    if (folded) model.folded.value = true;
    if (list) model.panel.value ??= 'list';
    model.scrollTarget.value = scrollTarget ?? null;
    if (typing && { general, floating }[typing] && !model.typing.value) model.focusRequest.value = { on: typing };
  });
}
