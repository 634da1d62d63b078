import type { Comment } from '../../protocol';
import type { Bar } from '../bar';
import { findComment, pinNumbers } from '../review';
import { picture } from './canvas';
import { beforeAndAfter, notFixedButton, reply, subject } from './comment';
import { button, type Child, h, iconButton, keyed, named } from './dom';
import { revealer } from './panel';

/** A sent comment with its before and after, or a pasted picture, shown large. */
export function viewer(bar: Bar): HTMLElement {
  const { store, host, pins } = bar;
  const element = named(h('div', 'viewer solid'), 'dialog', 'Closer look');
  const show = keyed(element);
  const reveal = revealer(bar, element);
  const close = () => store.set({ viewing: null });
  const roundOf = ({ sentIn }: Comment) => store.now.state.comments.filter((other) => other.sentIn === sentIn);
  let shown: Comment | undefined;

  function step(by: number) {
    if (!shown) return;
    const round = roundOf(shown);
    const next = round.at((round.indexOf(shown) + by) % round.length);
    if (next) store.set({ viewing: { comment: next.id } });
  }

  function sheet(title: Child[], ...content: Child[]) {
    const body = h('div', 'scroll', ...content);
    body.tabIndex = 0;
    return h('div', 'sheet surface', h('div', 'title', ...title, iconButton(host, 'Close', 'close', close)), body);
  }

  /** Lays one picture over the other, where a small change stands out as movement. */
  function flipButton(pair: HTMLElement) {
    const flip = () => {
      control.ariaPressed = `${pair.classList.toggle('flipping')}`;
    };
    const control = button(host, 'small', flip, 'Flip between them');
    control.ariaPressed = 'false';
    return control;
  }

  function commentSheet(comment: Comment) {
    const { id, pin, body, before, after } = comment;
    const round = roundOf(comment);
    const pair = beforeAndAfter(bar, comment, true);
    return sheet(
      [
        h('div', 'subject', ...subject(pin, pinNumbers(store.now.state).get(id))),
        h('span', 'hint', `${round.indexOf(comment) + 1} of ${round.length}`),
        iconButton(host, 'Previous', 'left', () => step(-1)),
        iconButton(host, 'Next', 'right', () => step(1)),
      ],
      pair ?? (before && h('span', 'frame', picture(bar, before, 'Before', true))),
      h('div', 'exchange', h('p', 'prose', body), reply(bar, comment)),
      h(
        'div',
        'actions',
        pair && before && after?.picture && flipButton(pair),
        pin && button(host, 'small', () => pins.visit(comment), 'Show on the page'),
        notFixedButton(bar, comment),
      ),
    );
  }

  const pictureSheet = (name: string) =>
    sheet([h('b', '', 'Attached picture')], h('span', 'frame', picture(bar, name, 'Attached picture', true)));

  store.watch(['viewing', 'state'], ({ viewing, state }) => {
    const comment = viewing && 'comment' in viewing ? findComment(state, viewing.comment) : undefined;
    const name = viewing && 'picture' in viewing && viewing.picture;
    const build = comment ? () => commentSheet(comment) : name && (() => pictureSheet(name));
    const hadFocus = element.contains(host.root.activeElement);
    shown = comment;
    reveal(Boolean(build));
    show(build ? [{ key: '', shows: [comment, name, state.phase], build }] : []);
    if (build && hadFocus && !element.contains(host.root.activeElement)) host.focus(element);
  });
  host.on(
    element,
    'click',
    ({ clientX, clientY }) => host.root.elementFromPoint(clientX, clientY) === element && close(),
  );
  host.on(element, 'keydown', ({ key, altKey, metaKey }) => {
    if (!altKey && !metaKey && (key === 'ArrowLeft' || key === 'ArrowRight')) step(key === 'ArrowLeft' ? -1 : 1);
  });
  return element;
}
