// The pieces of a comment that the list, a marker's card and the viewer all show.
import type { Comment, Pin } from '../../protocol';
import type { Bar } from '../bar';
import { looksUnchanged } from '../review';
import { button, type Child, h, named } from './dom';
import { icon } from './icons';

const THUMBNAIL_PIXELS = 480;

export const REPLIES = {
  done: { word: 'Done', colour: 'green', picture: 'check' },
  declined: { word: 'Declined', colour: 'red', picture: 'close' },
  question: { word: 'Question', colour: 'amber', picture: 'question' },
} as const;

/** What a comment is about. */
export function subject(pin?: Pin, number?: number): Child[] {
  if (!pin) return [h('span', 'cut', 'General')];
  const area = pin.region && `Area, ${Math.round(pin.region.width)} × ${Math.round(pin.region.height)}`;
  return [
    number !== undefined && h('span', 'number', `${number}`),
    h('span', 'tag', pin.tag),
    h('span', 'cut', area ?? (pin.quote ? `“${pin.quote}”` : pin.text)),
  ];
}

export function picture({ pictures }: Bar, name: string, label: string, limit = THUMBNAIL_PIXELS): HTMLElement {
  const canvas = named(h('canvas'), 'img', label);
  canvas.width = canvas.height = 1;
  pictures.paint(canvas, name, limit);
  return canvas;
}

/** A pasted picture, which a click shows large. */
export function thumbnail(bar: Bar, name: string): HTMLElement {
  const enlarge = () => bar.store.set({ viewing: { picture: name } });
  return button(bar.host, 'thumbnail', enlarge, picture(bar, name, 'Attached picture'));
}

export const pastedPictures = (bar: Bar, { images }: Comment): Child =>
  images && h('div', 'pictures', ...images.map((name) => thumbnail(bar, name)));

export function reply({ store }: Bar, comment: Comment): Child {
  if (!comment.reply) return null;
  const { word, colour, picture } = REPLIES[comment.reply.status];
  const heading = h(
    'div',
    'subject',
    h('b', 'cut', store.now.state.agent),
    h('span', `badge ${colour}`, icon(picture), word),
    looksUnchanged(comment) && h('span', 'badge amber', icon('warning'), 'looks unchanged'),
  );
  return h('div', 'reply', heading, comment.reply.body && h('p', 'prose', comment.reply.body));
}

/** The element as it was and as it is, once the agent has had its turn. */
export function beforeAndAfter(bar: Bar, { before, after, afterDue }: Comment, limit?: number): HTMLElement | null {
  if (!after && !afterDue) return null;
  const side = (label: string, name: string | undefined, otherwise: string) =>
    h(
      'span',
      'side',
      h('span', 'hint', label),
      h('span', 'frame', name ? picture(bar, name, label, limit) : otherwise),
    );
  const why = !after ? 'Taken when it is next in full view' : after.found ? 'No picture' : 'No longer on the page';
  return h('span', 'pair', side('Before', before, 'No picture'), side('After', after?.picture, why));
}

export function notFixedButton({ store, host, pins }: Bar, { id, pin }: Comment): Child {
  if (store.now.state.phase === 'approved') return null;
  return button(host, 'small', () => pins.write({ pin, reopens: id }), 'Not fixed');
}

export const edit = ({ pins }: Bar, { id, body, images, pin }: Comment) => pins.write({ edits: id, body, images, pin });
