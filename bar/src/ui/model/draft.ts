// Converts the model to and from the draft, which survives a reload or navigation.
import { batch } from '@preact/signals-core';
import type { Caret } from '../../host/host';
import type { Draft, Note } from '../../protocol';
import type { Model, Pass, Slot } from './model';
import { isBlank, newNote } from './note';

/** What a draft holds besides the boxes' text. */
interface DraftUI {
  selecting?: boolean;
  folded?: boolean;
  typing?: Slot | null;
  caret?: Caret;
  scrollTarget?: string | null;
  list?: boolean;
  pass?: Pass;
}

/**
 * Whether the note can only belong in the floating box. If this is false for both of a draft's open notes, the second
 * belongs there.
 */
export const isFloating = (note: Note) => Boolean(note.pin ?? note.edits ?? note.reopens ?? note.replyTo);

export function toDraft(model: Model, { typing, scrollTarget }: DraftUI): Draft {
  const ui: DraftUI = {
    selecting: model.selecting.value,
    folded: model.folded.value,
    typing,
    caret: model.caret.value,
    scrollTarget,
    // The list stays open only while the tab navigates to one of its comments.
    list: model.panel.value === 'list' && Boolean(scrollTarget),
    pass: model.pass.value,
  };
  const notes = model.openNotes.value.filter((note) => isFloating(note) || !isBlank(note));
  return { notes, aside: model.aside.value, ui };
}

/** Returns `note` with the text and pictures of `typed` inserted at `caret`, after `erased` presses of Backspace. */
function insert(note: Note, typed: Note, [start, end]: Caret = [0, 0], erased = 0): Note {
  const { body, images = [] } = note;
  const before = [...body.slice(0, body.length - start)];
  // The first Backspace deletes the selection, if there is one.
  before.length -= Math.min(before.length, erased && start > end ? erased - 1 : erased);
  return {
    ...note,
    body: before.join('') + typed.body + body.slice(body.length - end),
    images: [...images, ...(typed.images ?? [])],
  };
}

/** Merges the previous document's draft with what the reviewer has already done in this document. */
export function mergeDraft(model: Model, { notes, aside = [], ui }: Draft): void {
  const { selecting, folded, typing, caret = [0, 0], scrollTarget, list, pass }: DraftUI = ui ?? {};
  const inGeneralBox = notes?.find((note) => !isFloating(note));
  const saved = { general: inGeneralBox, floating: notes?.find((note) => note !== inGeneralBox) };
  const active = typing && saved[typing];
  const resuming = model.resuming.value;
  const erased = model.earlyBackspaces.value;
  let typed = model.general.value;
  let caretNow = caret;
  if (resuming && active && (typed.body || erased)) {
    saved[typing] = insert(active, typed, caret, erased);
    caretNow = [caret[1], caret[1]];
    typed = newNote();
  }
  const { general, floating = null } = saved;
  const displaced = model.floating.value && floating && !isBlank(floating) ? [floating] : [];
  batch(() => {
    model.general.value = general ? insert(general, typed) : typed;
    model.floating.value ??= floating;
    model.aside.value = [...aside, ...displaced, ...model.aside.value];
    if (selecting) model.selecting.value = true;
    if (folded) model.folded.value = true;
    if (list) model.panel.value ??= 'list';
    if (pass) model.pass.value = pass;
    model.scrollTarget.value = scrollTarget ?? null;
    if (active && (resuming || !model.typing.value)) model.focusRequest.value = { on: typing, caret: caretNow };
    model.resuming.value = false;
  });
}
