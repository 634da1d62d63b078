import { effect } from '@preact/signals-core';
import type { TextBox } from '../../host/host';
import type { Bar } from '../bar';
import { attachDropped } from '../editor';
import * as icons from '../icons';
import { hasWords } from '../model/note';
import { bind, button, create, icon } from './dom';

const ONE_LINE = 28;
const MAX_HEIGHT = 208;

/** The strip's own box. While it is in use it grows downwards, over the page. */
export function generalBox(bar: Bar, editor: TextBox, attachments: HTMLElement): HTMLElement {
  const { general, typing, phase } = bar.model;
  const field = create('div', 'field', editor.element, attachments);
  const add = button(bar, '', () => bar.notes.add('general'), icon(icons.plus), create('span', 'not-phone', 'Add'));
  bind(add, { ariaLabel: 'Add', className: () => (hasWords(general.value) ? 'add' : 'add quiet') });
  const element = create('div', 'general', create('div', 'slot', field), add);
  bar.host.on(element, 'drop', attachDropped(bar, 'general'));

  phase.subscribe((now) => (editor.disabled = add.disabled = now === 'approved'));
  let grown = false;
  effect(() => {
    const { body, images } = general.value;
    const focused = typing.value === 'general';
    editor.value = body;
    // Once grown it stays so, because on a phone growing also widens it, and the text might then fit one line.
    grown = focused && body !== '' && (grown || editor.contentHeight > ONE_LINE + 2);
    field.classList.toggle('focused', focused);
    field.classList.toggle('delays-shot', grown || Boolean(images?.length));
    editor.element.style.height = `${grown ? Math.min(editor.contentHeight, MAX_HEIGHT) : ONE_LINE}px`;
  });
  return element;
}
