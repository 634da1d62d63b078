import type { Bar } from '../bar';
import { hasWords } from '../note';
import { button, h } from './dom';
import { acceptDrops, attachments, editor } from './editor';
import { icon } from './icons';

const ONE_LINE = 28;
const MAX_HEIGHT = 208;

/** The strip's own box. While it is in use it grows downwards, over the page. */
export function generalBox(bar: Bar): HTMLElement {
  const { store, host, notes } = bar;
  const box = editor(bar, 'general', 'Add a general comment', 'Comment on the page');
  const field = h('div', 'field', box.element, attachments(bar, 'general'));
  const add = button(host, 'add', () => notes.add('general'), icon('plus'), h('span', 'roomy', 'Add'));
  add.ariaLabel = 'Add';
  const element = h('div', 'general', h('div', 'slot', field), add);
  acceptDrops(bar, element, 'general');

  let grown = false;
  store.watch(['general', 'typing', 'state'], ({ general, typing, state }) => {
    if (box.value !== general.body) box.value = general.body;
    box.disabled = add.disabled = state.phase === 'approved';
    add.classList.toggle('quiet', !hasWords(general));
    // Once grown it stays so, because on a phone growing also widens it, and the text might then fit one line.
    grown = typing === 'general' && general.body !== '' && (grown || box.contentHeight > ONE_LINE + 2);
    field.classList.toggle('focused', typing === 'general');
    field.classList.toggle('solid', grown || Boolean(general.images?.length));
    box.element.style.height = `${grown ? Math.min(box.contentHeight, MAX_HEIGHT) : ONE_LINE}px`;
  });
  // After the strip, which may have to unfold first.
  store.watch(['focus'], ({ focus }) => focus?.on === 'general' && queueMicrotask(() => box.focus()));
  return element;
}
