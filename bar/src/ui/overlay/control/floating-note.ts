import { batch } from '@preact/signals';
import type { Note } from '../../../protocol';
import type { Bar, Outbox } from '../../bar';
import { continues, isBlank, isEdit, newNote, saysSame } from '../../model/note';
import { findComment } from '../../model/review';
import { currentView, isCurrentView } from '../model/view';

/** Which note is in the floating box. */
export interface FloatingNote {
  /** Opens the box with the draft that has this key, or else with any text already begun for the same thing. */
  open(about: Partial<Note>): Note;
  /** Closes the box and keeps its text. */
  putAside(): void;
}

export function createFloatingNote({ model, focus }: Bar, outbox: Outbox): FloatingNote {
  const { state, floating, aside } = model;

  function putAside() {
    const note = floating.value;
    if (!note) return;
    const untouched = saysSame(note, findComment(state.value, note.edits));
    batch(() => {
      floating.value = null;
      if (!isBlank(note) && !untouched) aside.value = [...aside.value, note];
    });
  }

  function open(about: Partial<Note>) {
    const wanted = newNote({ ...about, view: about.view ?? currentView(state.value) });
    const previous = floating.value;
    putAside();
    const begun =
      aside.value.find(({ key }) => key === about.key) ??
      aside.value.find((note) => continues(state.value, note, wanted));
    // A draft that was begun in another view keeps its pin, since it is about the element in that view.
    const note = begun ? { ...begun, pin: (isCurrentView(begun.view) && wanted.pin) || begun.pin } : wanted;
    floating.value = note;
    aside.value = aside.value.filter((other) => other !== begun);
    model.hovered.value = null;
    if (!note.replyTo || note.replyTo !== previous?.replyTo) model.picked.value = null;
    if (!note.replyTo) model.viewing.value = null;
    focus('floating');
    if (previous && aside.value.includes(previous) && !outbox.has(previous.key)) {
      model.notice.value = { text: 'Your other text is kept as a draft in the list of comments.' };
    }
    return note;
  }

  let earlier = state.value;
  state.subscribe((now) => {
    const [note, before] = [floating.value, earlier];
    earlier = now;
    // Close an edit that has no changes when its comment is deleted or sent.
    if (!note || !isEdit(before, note) || isEdit(now, note)) return;
    if (saysSame(note, findComment(now, note.edits) ?? findComment(before, note.edits))) floating.value = null;
  });

  return { open: (about) => batch(() => open(about)), putAside };
}
