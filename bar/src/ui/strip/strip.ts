import { isMac } from '../../page/shortcuts';
import type { Bar } from '../bar';
import { approve, guardClick } from '../control/approve';
import { setSelecting } from '../control/select';
import * as icons from '../icons';
import { isLive, isReviewersTurn, labelText, listeningText, needsListener, plural } from '../model/review';
import { bind, button, create, icon, panelButton } from './dom';

/** The toolbar across the top. */
export function strip(bar: Bar, generalBox: HTMLElement, status: HTMLElement): HTMLElement {
  const element = create(
    'div',
    'strip',
    identity(bar),
    tools(bar),
    generalBox,
    create('div', 'updates', status, listeningButton(bar), problemsButton(bar)),
    commentsButton(bar),
    bind(panelButton(bar, 'menu', 'quiet square', icon(icons.more)), { ariaLabel: 'More', title: 'More' }),
    submitButton(bar),
    approveButton(bar),
  );
  return bind(element, { role: 'toolbar', ariaLabel: 'Gloss', tabIndex: -1, hidden: () => bar.model.folded.value });
}

function identity({ model: { state } }: Bar) {
  const label = () => labelText(state.value.label);
  const round = bind(create('b'), {
    textContent: () => (state.value.reviewId ? `Round ${state.value.round}` : 'Gloss'),
  });
  const live = bind(create('b', 'live', 'Live'), {
    title: 'Each comment goes to the agent as you add it',
    hidden: () => !isLive(state.value),
  });
  const words = create('div', '', round, live, bind(create('span', 'cut'), { textContent: label }));
  return bind(create('div', 'identity', create('i', 'swatch'), words), { title: label });
}

function tools(bar: Bar) {
  const { selecting, phase } = bar.model;
  const tool = (name: string, className: string, path: string, selects: boolean, onClick: () => void) =>
    bind(button(bar, className, onClick, icon(path), create('span', 'wide-only', name)), {
      ariaLabel: name,
      ariaPressed: () => `${selecting.value === selects}`,
      disabled: () => phase.value === 'approved',
    });
  const interact = tool('Interact', 'quiet not-phone', icons.pointer, false, () => setSelecting(bar, false));
  // If the Interact button is hidden, as on a phone, Select acts as a toggle.
  const select = tool('Select', 'quiet select', icons.crosshair, true, () =>
    setSelecting(bar, interact.checkVisibility() || !selecting.value),
  );
  interact.title = 'Use the page';
  select.title = `Pick something to comment on (${isMac() ? '⌥⇧' : 'Alt+Shift+'}S)`;
  select.ariaKeyShortcuts = 'Alt+Shift+S';
  select.toggleAttribute('data-keeps-page-focus');
  return create('div', 'segments', interact, select);
}

function listeningButton(bar: Bar) {
  const { state } = bar.model;
  const text = () => listeningText(state.value);
  const on = bind(create('span', 'on', icon(icons.signal)), { hidden: () => !state.value.listening });
  const off = bind(create('span', 'off', icon(icons.noSignal)), { hidden: () => Boolean(state.value.listening) });
  const words = bind(create('span', 'cut'), { textContent: text });
  const element = bind(panelButton(bar, 'listener', 'quiet', on, off, words), { ariaLabel: text, title: text });
  return bind(create('div', 'listening', element), { hidden: () => !needsListener(state.value) });
}

function problemsButton(bar: Bar) {
  const count = () => bar.model.state.value.problems.length;
  const number = bind(create('span'), { textContent: () => `${count()}` });
  return bind(panelButton(bar, 'problems', 'quiet amber', create('span', 'not-phone', icon(icons.warning)), number), {
    title: 'Errors on the page',
    ariaLabel: () => plural(count(), 'problem'),
    hidden: () => count() === 0,
  });
}

function commentsButton(bar: Bar) {
  const badge = create('span', 'count');
  const element = panelButton(
    bar,
    'list',
    'quiet',
    icon(icons.comment),
    create('span', 'wide-only', 'Comments'),
    badge,
  );
  bar.model.unsentCount.subscribe((count) => {
    element.ariaLabel = `Comments (${count})`;
    badge.dataset.count = `${count}`;
  });
  return element;
}

function submitButton(bar: Bar) {
  const { state, submitCount } = bar.model;
  let sending = false;
  async function submit() {
    if (sending) return;
    sending = true;
    // The button is about to be disabled, and would drop the focus.
    if (bar.host.root.activeElement === element) bar.focus('strip');
    await bar.notes.submit();
    sending = false;
  }
  const element = button(bar, 'primary', submit, 'Submit');
  return bind(element, { disabled: () => !isReviewersTurn(state.value) || submitCount.value === 0 });
}

function approveButton(bar: Bar) {
  const { state, discardCount, panel, viewing } = bar.model;
  const label = create('span', 'not-phone', 'Approve');
  const element = button(bar, 'approve', (event) => onClick(event), icon(icons.check), label);
  async function approveOrAsk() {
    const { comments, broken } = state.value;
    const asks = discardCount.value > 0 || broken || (comments.length > 0 && (await bar.overlay()).hasConcerns());
    if (!asks) return approve(bar, 0);
    viewing.value = null;
    panel.value = 'confirm';
  }
  const onClick = guardClick(bar, element, () => approveOrAsk().catch(bar.warn));
  return bind(element, { ariaLabel: 'Approve', disabled: () => !isReviewersTurn(state.value) });
}
