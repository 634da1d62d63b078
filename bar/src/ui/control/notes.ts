import type { Note } from '../../protocol';
import type { Core, Notes } from '../bar';
import { newNote } from '../model/note';

export function createNotes({ model, focus, overlay }: Core): Notes {
  const { general, floating, aside } = model;

  model.phase.subscribe((phase) => {
    if (phase !== 'approved') return;
    general.value = newNote();
    floating.value = null;
    aside.value = [];
  });

  // Each of these hands over the text as it is now, since the reviewer may type on while the overlay loads.
  return {
    change(key, patch) {
      const patched = (note: Note) => patch && { ...note, ...patch };
      if (general.value.key === key) general.value = patched(general.value) ?? newNote();
      else if (floating.value?.key === key) floating.value = patched(floating.value);
      else aside.value = aside.value.flatMap((note) => (note.key === key ? (patched(note) ?? []) : note));
    },
    async attach(slot, files) {
      const key = model[slot].value?.key;
      (await overlay()).outbox.attach(key, slot, files);
    },
    async add(slot) {
      const note = model[slot].value;
      focus(slot);
      if (note) (await overlay()).outbox.save(note);
    },
    async submit() {
      const [{ round }, notes] = [model.state.value, model.openNotes.value];
      await (await overlay()).outbox.submit(round, notes);
    },
  };
}
