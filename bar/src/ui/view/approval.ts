import type { Bar } from '../bar';
import { discardCount, isReviewersTurn, plural } from '../review';
import { button, type Child, h, setText } from './dom';
import { icon } from './icons';
import { panel } from './panel';

const UNSEEN = 'Not approved: the button was covered, or had only just appeared. Try again when it is in plain sight.';

/** A button that acts only on a single click, and only if the reviewer could see what they were pressing. */
function guardedButton({ host, warn }: Bar, className: string, act: () => void, ...children: Child[]) {
  const press = ({ detail }: MouseEvent) => detail > 1 || (inPlainSight() ? act() : warn(UNSEEN));
  const element = button(host, className, press, ...children);
  const inPlainSight = host.watchVisibility(element);
  return element;
}

function approve({ store, session, warn }: Bar, discard: number) {
  const { reviewId, round } = store.now.state;
  store.set({ panel: null, notice: null });
  session.request('approve', { reviewId, round, discard }).catch(warn);
}

export function approveButton(bar: Bar): HTMLElement {
  const { store } = bar;
  const act = () => (discardCount(store.now) > 0 ? store.set({ panel: 'confirm', viewing: null }) : approve(bar, 0));
  const element = guardedButton(bar, 'approve', act, icon('check'), h('span', 'roomy', 'Approve'));
  element.ariaLabel = 'Approve';
  store.watch(['state'], ({ state }) => {
    element.disabled = !isReviewersTurn(state);
  });
  return element;
}

/** Asks before an approval discards anything. */
export function confirmation(bar: Bar): HTMLElement {
  const { store, host } = bar;
  let asked = 0;
  const question = h('b');
  const cancel = button(host, '', () => store.set({ panel: null }), 'Cancel');
  const discard = guardedButton(bar, 'danger', () => approve(bar, asked), 'Discard & approve');
  store.watch(['panel', 'state', 'general', 'floating', 'aside'], (model) => {
    if (model.panel !== 'confirm') return;
    asked = discardCount(model);
    setText(question, `Approve and discard ${plural(asked, 'unsent comment')}?`);
    if (asked === 0 || !isReviewersTurn(model.state)) store.set({ panel: null });
  });
  const consequence = h('p', 'hint', 'What you discard is gone for good, and the agent never sees it.');
  return panel(
    bar,
    'confirm',
    'Confirm approval',
    [question, consequence, h('div', 'actions', cancel, discard)],
    cancel,
  );
}
