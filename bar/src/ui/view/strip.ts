import type { State } from '../../protocol';
import type { Bar } from '../bar';
import { isReviewersTurn, isUnsent, newCount } from '../review';
import { approveButton } from './approval';
import { button, h, named, setText } from './dom';
import { generalBox } from './general-box';
import { icon } from './icons';
import { opener } from './panel';
import { problemsButton } from './problems';
import { status } from './status';

export const placeName = ({ folder, branch, name }: State['label']) =>
  [folder, branch, name].filter(Boolean).join(' · ');

function identity({ store }: Bar) {
  const [round, place] = [h('b'), h('span', 'cut')];
  const element = h('div', 'identity', h('i', 'swatch'), h('div', '', round, place));
  store.watch(['state'], ({ state }) => {
    setText(round, state.reviewId ? `Round ${state.round}` : 'Gloss');
    element.title = placeName(state.label);
    setText(place, element.title);
  });
  return element;
}

function tools({ store, host, pins }: Bar) {
  const interact = button(
    host,
    'quiet roomy',
    () => pins.select(false),
    icon('pointer'),
    h('span', 'wide', 'Interact'),
  );
  // With no Interact beside it, as on a phone, Select is a toggle.
  const press = () => pins.select(interact.checkVisibility() || !store.now.selecting);
  const select = button(host, 'quiet select', press, icon('crosshair'), h('span', 'wide', 'Select'));
  interact.ariaLabel = 'Interact';
  interact.title = 'Use the page';
  select.ariaLabel = 'Select';
  select.title = 'Pick something to comment on (Alt+Shift+S)';
  select.ariaKeyShortcuts = 'Alt+Shift+S';
  store.watch(['state', 'selecting'], ({ state, selecting }) => {
    interact.ariaPressed = `${!selecting}`;
    select.ariaPressed = `${selecting}`;
    interact.disabled = select.disabled = state.phase === 'approved';
  });
  return h('div', 'segments', interact, select);
}

function commentsButton(bar: Bar) {
  const count = h('span', 'count');
  const element = opener(bar, 'list', icon('comment'), h('span', 'wide', 'Comments'), count);
  bar.store.watch(['state'], ({ state }) => {
    const unsent = state.comments.filter(isUnsent).length;
    element.ariaLabel = `Comments (${unsent})`;
    count.dataset.count = `${unsent}`;
  });
  return element;
}

function submitButton({ store, host, notes }: Bar) {
  let sending = false;
  async function submit() {
    if (sending) return;
    sending = true;
    // The button is about to be disabled, and would drop the focus.
    if (host.root.activeElement === element) store.set({ focus: { on: 'strip' } });
    await notes.submit();
    sending = false;
  }
  const element = button(host, 'primary', submit, 'Submit');
  store.watch(['state', 'general', 'floating'], (model) => {
    element.disabled = !isReviewersTurn(model.state) || newCount(model) === 0;
  });
  return element;
}

/** The toolbar across the top. */
export function strip(bar: Bar): HTMLElement {
  const { store, host } = bar;
  const more = opener(bar, 'menu', icon('more'));
  more.classList.add('square');
  more.ariaLabel = more.title = 'More';
  const element = h(
    'div',
    'strip',
    identity(bar),
    tools(bar),
    generalBox(bar),
    h('div', 'news', status(bar), problemsButton(bar)),
    commentsButton(bar),
    more,
    submitButton(bar),
    approveButton(bar),
  );
  element.tabIndex = -1;
  store.watch(['folded'], ({ folded }) => {
    element.hidden = folded;
  });
  store.watch(['focus'], ({ focus, folded }) => focus?.on === 'strip' && !folded && host.focus(element));
  return named(element, 'toolbar', 'Gloss');
}
