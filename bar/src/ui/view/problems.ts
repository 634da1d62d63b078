import type { Problem } from '../../protocol';
import type { Bar } from '../bar';
import { plural } from '../review';
import { h, keyed, setText } from './dom';
import { icon } from './icons';
import { opener, titledPanel } from './panel';

const KINDS: Record<string, string> = { exception: 'Uncaught error', console: 'Console error', request: 'Failed request' };

export function problemsButton(bar: Bar): HTMLElement {
  const count = h('span');
  const element = opener(bar, 'problems', h('span', 'roomy', icon('warning')), count);
  element.classList.add('amber');
  element.title = 'Errors on the page';
  bar.store.watch(['state'], ({ state: { problems } }) => {
    element.hidden = problems.length === 0;
    element.ariaLabel = plural(problems.length, 'problem');
    setText(count, `${problems.length}`);
  });
  return element;
}

const problemRow = ({ kind, text, url, count }: Problem) =>
  h(
    'div',
    'row',
    h('div', 'subject', h('span', 'badge amber', KINDS[kind]), count > 1 && `${count} times`),
    h('p', 'prose code', text),
    url && h('p', 'prose hint', url),
  );

/** The page's errors and failed requests. */
export function problemsPanel(bar: Bar): HTMLElement {
  const rows = h('div');
  const show = keyed(rows);
  bar.store.watch(['state', 'panel'], ({ state, panel }) => {
    const problems = panel === 'problems' ? state.problems : [];
    show(problems.map((problem, index) => ({ key: `${index}`, shows: problem, build: () => problemRow(problem) })));
  });
  const note = h('p', 'row hint', 'The agent gets these with your next round.');
  return titledPanel(bar, 'problems', 'Problems on the page', h('div', '', rows, note));
}
