// The rows of the list.
import type { Comment, Note } from '../../protocol';
import type { Bar } from '../bar';
import { isUnsent } from '../review';
import { beforeAndAfter, edit, notFixedButton, pastedPictures, reply, subject } from './comment';
import { button, h, iconButton } from './dom';

/** What the list knows of a comment besides the comment. */
export interface Standing {
  number?: number;
  gone: boolean;
  /** Its page, if that is not this one. */
  elsewhere?: string;
  /** The agent has had its turn at it. */
  answered: boolean;
}

async function remove({ store, session, warn }: Bar, comment: string) {
  await session.request('delete', { comment });
  const run = () => session.request('undelete', { comment }).catch(warn);
  store.set({ notice: { text: 'Comment deleted.', action: { name: 'Undo', run } } });
}

export function commentRow(bar: Bar, comment: Comment, { number, gone, elsewhere, answered }: Standing): HTMLElement {
  const { store, host, pins, warn } = bar;
  const { id, pin, body, reopens } = comment;
  const unsent = isUnsent(comment);
  const visit = () => pins.visit(comment);
  const link = button(host, 'quiet subject', visit, ...subject(pin, number));
  link.title = pin ? 'Go to its element' : 'Go to its page';
  const pair = beforeAndAfter(bar, comment);
  const enlarge = () => (comment.after ? store.set({ viewing: { comment: id } }) : visit());
  const comparison = pair && button(host, 'comparison', enlarge, pair);
  if (comparison) comparison.title = 'Look closer';

  const element = h(
    'div',
    unsent ? 'row' : 'row sent',
    h(
      'div',
      'head',
      link,
      unsent && iconButton(host, 'Edit comment', 'edit', () => edit(bar, comment)),
      unsent && iconButton(host, 'Delete comment', 'trash', () => remove(bar, id).catch(warn)),
      answered && notFixedButton(bar, comment),
    ),
    h('p', 'prose', body),
    pastedPictures(bar, comment),
    reopens && h('p', 'hint', 'Reopens an earlier comment'),
    gone && h('p', 'hint amber', 'Its element is gone from the page'),
    elsewhere && h('p', 'hint cut', `On ${elsewhere}`),
    reply(bar, comment),
    comparison,
  );
  host.on(element, 'click', visit);
  host.on(element, 'enter', () => store.set({ spotlit: id }));
  host.on(element, 'leave', () => store.now.spotlit === id && store.set({ spotlit: null }));
  return element;
}

/** Text that was put aside. */
export function asideRow({ host, notes, pins }: Bar, note: Note): HTMLElement {
  const head = h(
    'div',
    'head',
    h('div', 'subject', ...subject(note.pin)),
    button(host, 'small', () => pins.write(note), 'Continue'),
    iconButton(host, 'Discard draft', 'trash', () => notes.change(note.key, null)),
  );
  return h('div', 'row', head, h('p', 'prose', note.body));
}
