import { effect } from '@preact/signals-core';
import type { TextBox } from '../../host/host';
import { PHONE_WIDTH } from '../../protocol';
import type { Bar } from '../bar';
import { attachDropped } from '../editor';
import * as icons from '../icons';
import { isBlank } from '../model/note';
import { bind, button, create, icon } from './dom';

const ONE_LINE = 28;
const MAX_HEIGHT = 208;

/** The strip's own box. While it is in use it grows downwards, over the page. On a phone it opens under the strip. */
export function generalBox(bar: Bar, editor: TextBox, attachments: HTMLElement): HTMLElement {
  const { general, typing, phase, width } = bar.model;
  const field = create('div', 'field', editor.element, attachments);
  const add = button(bar, '', () => bar.notes.add('general'), icon(icons.plus), create('span', 'not-phone', 'Add'));
  bind(add, { ariaLabel: 'Add', className: () => (isBlank(general.value) ? 'add quiet' : 'add') });
  const element = create('div', 'general', create('div', 'slot', field), add);
  bar.host.on(element, 'drop', attachDropped(bar, 'general'));

  phase.subscribe((now) => (editor.disabled = add.disabled = now === 'approved'));
  let grown = false;
  /**
   * The key of the note that was in the box when it got the focus. Once that note is added, the box closes until the
   * reviewer types again.
   */
  let begun = '';
  effect(() => {
    const { key, body, images } = general.value;
    const focused = typing.value === 'general';
    editor.value = body;
    begun = focused ? begun || key : '';
    grown =
      focused &&
      (width.value <= PHONE_WIDTH
        ? body !== '' || key === begun
        : body !== '' && (grown || editor.contentHeight > ONE_LINE + 2));
    field.classList.toggle('blank', !body);
    field.classList.toggle('focused', focused);
    field.classList.toggle('delays-shot', grown || Boolean(images?.length));
    editor.element.style.height = `${grown ? Math.min(editor.contentHeight, MAX_HEIGHT) : ONE_LINE}px`;
  });
  return element;
}
