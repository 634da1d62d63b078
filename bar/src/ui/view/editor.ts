import type { TextBox } from '../../host/host';
import type { Bar } from '../bar';
import { handleShortcut } from '../control/keys';
import type { Slot } from '../model';
import css from '../style/textarea.css';
import { thumbnail } from './comment';
import { h, iconButton, keyed } from './dom';

/** A text box that writes to the note in `slot`. */
export function editor(bar: Bar, slot: Slot, label: string, placeholder: string): TextBox {
  const { store, host, notes } = bar;
  const box = host.textBox({
    label,
    placeholder,
    css,
    onInput() {
      const note = store.now[slot];
      if (note) notes.change(note.key, { body: box.value });
    },
    onKeydown(event) {
      if (handleShortcut(bar, event) || event.key !== 'Enter' || event.shiftKey) return;
      event.preventDefault();
      notes.add(slot);
    },
    onFocusChange(focused) {
      if (focused || store.now.typing === slot) store.set({ typing: focused ? slot : null });
    },
    onFiles: (files) => notes.attach(slot, files),
  });
  box.element.classList.add('editor');
  return box;
}

/** Lets pictures be dropped on `element` for the note in `slot`. */
export function acceptDrops({ host, notes }: Bar, element: Element, slot: Slot): void {
  host.on(element, 'drop', (event) => {
    event.preventDefault();
    notes.attach(slot, [...(event.dataTransfer?.files ?? [])]);
    return true;
  });
}

/** The pictures pasted into the note in `slot`, each with a way to take it out. */
export function attachments(bar: Bar, slot: Slot): HTMLElement {
  const { store, host, notes } = bar;
  const element = h('div', 'pictures');
  const show = keyed(element);

  function remove(name: string) {
    const note = store.now[slot];
    if (note) notes.change(note.key, { images: note.images?.filter((other) => other !== name) });
    store.set({ focus: { on: slot } });
  }
  const build = (name: string) =>
    h(
      'div',
      'attachment',
      thumbnail(bar, name),
      iconButton(host, 'Remove picture', 'close', () => remove(name)),
    );

  store.watch([slot], (model) => {
    show((model[slot]?.images ?? []).map((name) => ({ key: name, shows: null, build: () => build(name) })));
  });
  return element;
}
