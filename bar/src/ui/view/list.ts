import type { Comment } from '../../protocol';
import type { Bar } from '../bar';
import type { Model } from '../model';
import { isUnsent, pinNumbers } from '../review';
import { h, keyed, type Row } from './dom';
import { icon } from './icons';
import { titledPanel } from './panel';
import { asideRow, commentRow, type Standing } from './rows';

const heading = (text: string): Row => ({ key: text, shows: null, build: () => h('div', 'group', text) });

const EMPTY: Row = {
  key: 'empty',
  shows: null,
  build: () =>
    h(
      'div',
      'empty',
      icon('comment'),
      h('b', '', 'No comments yet'),
      h('p', 'hint', 'Choose Select and click anything on the page, or write a general comment in the bar.'),
    ),
};

const shortAddress = (url: string) => (url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url);

function rows(bar: Bar, { state, places, aside }: Model): Row[] {
  const numbers = pinNumbers(state);
  const withAgent = state.phase === 'reviewing' ? null : state.round - 1;

  function row(comment: Comment): Row {
    const { id, pin, page, sentIn } = comment;
    const status = places.get(id)?.status;
    const standing: Standing = {
      number: numbers.get(id),
      gone: status === 'gone',
      elsewhere: (pin ? status === 'elsewhere' : page !== location.href) ? shortAddress(pin?.url ?? page) : undefined,
      answered: sentIn !== null && sentIn !== withAgent && state.phase !== 'approved',
    };
    // Without the pin, which is large and never changes.
    const shows = [state.reviewId, { ...comment, pin: null }, standing];
    return { key: id, shows, build: () => commentRow(bar, comment, standing) };
  }

  const section = (title: string, members: Row[]) => (members.length > 0 ? [heading(title), ...members] : []);
  const rounds = Map.groupBy(state.comments, ({ sentIn }) => sentIn ?? 0);
  rounds.delete(0);
  const all = [
    ...section('Not sent yet', state.comments.filter(isUnsent).map(row)),
    ...section(
      'Drafts',
      aside.map((note) => ({ key: note.key, shows: note.body, build: () => asideRow(bar, note) })),
    ),
    ...[...rounds]
      .sort(([a], [b]) => b - a)
      .flatMap(([round, sent]) => section(`Sent in round ${round}`, sent.map(row))),
  ];
  return all.length > 0 ? all : [EMPTY];
}

/** Every comment of the review. Its rows exist only while it is open. */
export function list(bar: Bar): HTMLElement {
  const { store, host } = bar;
  const body = h('div');
  const show = keyed(body);
  const element = titledPanel(bar, 'list', 'Comments', body);
  let statuses = '';

  function render(model: Model) {
    const hadFocus = body.contains(host.root.activeElement);
    show(model.panel === 'list' ? rows(bar, model) : []);
    if (hadFocus && !element.hidden && !body.contains(host.root.activeElement)) host.focus(body);
  }

  store.watch(['panel', 'state', 'aside'], render);
  store.watch(['panel'], ({ panel }) => panel !== 'list' && store.set({ spotlit: null }));
  // Scrolling moves every pin, and changes nothing here.
  store.watch(['places', 'panel'], (model) => {
    const now = model.panel === 'list' ? [...model.places.values()].map(({ status }) => status[0]).join('') : '';
    if (now !== statuses) render(model);
    statuses = now;
  });
  return element;
}
