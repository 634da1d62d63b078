// The pieces of a comment that the list, a marker's card and the viewer all show.
import type { Comment, Pin } from '../../protocol';
import type { Bar } from '../bar';
import { looksUnchanged } from '../review';
import { picture } from './canvas';
import { button, type Child, h } from './dom';
import { icon } from './icons';

/** An element this many times wider than high is compared above and below, not side by side. */
const FLAT = 6;

export const REPLIES = {
  done: { word: 'Done', colour: 'green', sign: 'check' },
  declined: { word: 'Declined', colour: 'red', sign: 'close' },
  question: { word: 'Question', colour: 'amber', sign: 'question' },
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

/** A pasted picture, which a click shows large. */
export function thumbnail(bar: Bar, name: string): HTMLElement {
  const enlarge = () => bar.store.set({ viewing: { picture: name } });
  return button(bar.host, 'thumbnail', enlarge, picture(bar, name, 'Attached picture'));
}

export const pastedPictures = (bar: Bar, { images }: Comment): Child =>
  images && h('div', 'pictures', ...images.map((name) => thumbnail(bar, name)));

export function reply({ store }: Bar, comment: Comment): Child {
  if (!comment.reply) return null;
  const { word, colour, sign } = REPLIES[comment.reply.status];
  const heading = h(
    'div',
    'subject',
    h('b', 'cut', store.now.state.agent),
    h('span', `badge ${colour}`, icon(sign), word),
    looksUnchanged(comment) && h('span', 'badge amber', icon('warning'), 'looks unchanged'),
  );
  return h('div', 'reply', heading, comment.reply.body && h('p', 'prose', comment.reply.body));
}

/** The element as it was and as it is, once the agent has had its turn. */
export function beforeAndAfter(bar: Bar, { pin, before, after, afterDue }: Comment, large = false): HTMLElement | null {
  if (!pin || !(after || afterDue)) return null;
  const side = (label: string, otherwise: string, name?: string, partner?: string) =>
    h(
      'span',
      'side',
      h('span', 'hint', label),
      h('span', 'frame', name ? picture(bar, name, label, large, partner) : otherwise),
    );
  const missing = after?.found ? 'No picture' : 'Not showing. If it is in a menu or dialog, open that';
  const why = after ? missing : 'Taken when it is next in full view';
  const { width, height } = pin.region ?? pin.box;
  return h(
    'span',
    width > 300 && width > FLAT * height ? 'pair flat' : 'pair',
    side('Before', 'No picture', before, after?.picture),
    side('After', why, after?.picture, before),
  );
}

export function notFixedButton({ store, host, pins }: Bar, { id, pin }: Comment): Child {
  if (store.now.state.phase === 'approved') return null;
  return button(host, 'small', () => pins.write({ pin, reopens: id }), 'Not fixed');
}

export const edit = ({ pins }: Bar, { id, body, images, pin }: Comment) => pins.write({ edits: id, body, images, pin });
