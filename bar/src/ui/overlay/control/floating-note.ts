import { batch } from '@preact/signals';
import type { Note } from '../../../protocol';
import type { Bar, Outbox } from '../../bar';
import { continues, isBlank, newNote } from '../../model/note';
import { findComment, isEditable } from '../../model/review';
import { currentView, isCurrentView } from '../model/view';

/** Which note is in the floating box. */
export interface FloatingNote {
  /** Opens the box, with the text already begun for the same thing if there is any. */
  open(about: Partial<Note>): Note;
  /** Closes the box and keeps its text. */
  putAside(): void;
}

export function createFloatingNote({ model, notes, focus }: Bar, outbox: Outbox): FloatingNote {
  const { state, floating, aside } = model;

  function putAside() {
    const note = floating.value;
    if (!note) return;
    const original = findComment(state.value, note.edits);
    const untouched = original?.body === note.body && `${original.images}` === `${note.images}`;
    batch(() => {
      floating.value = null;
      if (!isBlank(note) && !untouched) aside.value = [...aside.value, note];
    });
  }

  function open(about: Partial<Note>) {
    const wanted = newNote({ ...about, view: about.view ?? currentView(state.value) });
    const previous = floating.value;
    putAside();
    const begun = aside.value.find((note) => continues(note, wanted));
    // Text begun in another view is about the element as it was there.
    const note = begun ? { ...begun, pin: isCurrentView(begun.view) ? wanted.pin : begun.pin } : wanted;
    floating.value = note;
    aside.value = aside.value.filter((other) => other !== begun);
    model.hovered.value = null;
    if (!note.replyTo || note.replyTo !== previous?.replyTo) model.picked.value = null;
    if (!note.replyTo) model.viewing.value = null;
    focus('floating');
    if (previous && aside.value.includes(previous) && !outbox.has(previous.key)) {
      model.notice.value = { text: 'Your other text is kept in the list of comments.' };
    }
    return note;
  }

  let earlier = state.value;
  state.subscribe((now) => {
    // An edit that has changed nothing goes with its comment, when that is deleted or sent.
    const edited = findComment(earlier, floating.value?.edits);
    earlier = now;
    if (edited && edited.body === floating.value?.body && !isEditable(now, edited.id)) floating.value = null;
    // One that has changed something becomes a draft of its own, so that nothing discards it unasked.
    for (const { key, edits } of aside.value) {
      if (edits && !isEditable(now, edits)) notes.change(key, { edits: undefined });
    }
  });

  return { open: (about) => batch(() => open(about)), putAside };
}
