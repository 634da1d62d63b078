import type { Note } from '../../protocol';
import type { Core, Notes } from '../bar';
import { newNote } from '../model/note';
import { whenFalse } from '../model/when';

export function createNotes({ model, focus, overlay, intercept }: Core): Notes {
  const { general, floating, aside } = model;

  model.phase.subscribe((phase) => {
    if (phase !== 'approved') return;
    general.value = newNote();
    floating.value = null;
    aside.value = [];
  });

  let copying: string | null = null;
  intercept(['copy'], (event) => {
    if (copying === null) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', copying);
    model.copiedText.value = copying;
  });
  function copyText(text: string) {
    // navigator.clipboard is missing on plain http, and a page's policy can forbid it.
    copying = text;
    document.execCommand('copy');
    copying = null;
  }

  // Each of these captures the text as it is now, since the reviewer may keep typing while the overlay loads.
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
      // The box holds only what was typed since the reload. The start of the comment is still in the draft.
      if (model.resuming.value) {
        await whenFalse(model.resuming);
        slot = model.focusRequest.value?.on === 'floating' ? 'floating' : 'general';
      }
      const note = model[slot].value;
      focus(slot);
      if (note) (await overlay()).outbox.save(note);
    },
    copy: () => copyText(model.unsavedText.value),
    copyText,
    async submit() {
      const [{ round }, notes] = [model.state.value, model.openNotes.value];
      await (await overlay()).outbox.submit(round, notes);
    },
  };
}
