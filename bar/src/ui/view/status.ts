import type { State } from '../../protocol';
import type { Bar } from '../bar';
import { answered, plural } from '../review';
import { button, h, iconButton, setText } from './dom';
import { icon } from './icons';
import { opener, titledPanel } from './panel';

/** How long an agent has to collect a verdict before the bar says that none is waiting. */
const GRACE_MS = 2500;

function statusText({ phase, round, agent, message, summary }: State): string {
  switch (phase) {
    case 'submitted':
      return `Sent round ${round - 1}, waiting for ${agent}`;
    case 'working':
      return message ? `${agent} is working: ${message}` : `${agent} is working`;
    case 'approved':
      return 'Approved';
    case 'reviewing':
      return summary ?? '';
  }
}

/** Where the round stands, and what the reviewer can do about it. */
export function status(bar: Bar): HTMLElement {
  const { store, host, session, warn } = bar;
  const ask = (type: 'takeBack' | 'stopWaiting' | 'restore' | 'dismiss') => () => {
    store.set({ focus: { on: 'strip' } });
    session.request(type, {}).catch(warn);
  };
  const [text, hint] = [h('div', 'said'), h('div', 'cut amber')];
  const words = h('div', 'words', text, hint);
  words.role = 'status';
  const expand = opener(bar, 'summary', icon('down'));
  expand.classList.add('square');
  expand.ariaLabel = expand.title = 'Read the whole message';
  const showChanges = () => store.set({ panel: null, viewing: { comment: answered(store.now.state)[0]?.id ?? '' } });
  const changes = button(host, 'small', showChanges, icon('compare'), 'Changes');
  const takeBack = button(host, 'small', ask('takeBack'), 'Take back');
  const stopWaiting = button(host, 'small', ask('stopWaiting'), 'Stop waiting');
  const restore = button(host, 'small', ask('restore'));
  const decline = iconButton(host, 'Do not restore', 'trash', ask('dismiss'));
  const actions = [expand, changes, takeBack, stopWaiting, restore, decline];
  const light = h('i', 'light');
  // In a narrow window the status is a line over the page, which the reviewer may need to see.
  const hide = iconButton(host, 'Hide this line', 'close', () => {
    element.classList.add('read');
    store.set({ focus: { on: 'strip' } });
  });
  hide.classList.add('narrow');
  const element = h('div', 'status shy', light, words, ...actions, hide);
  host.on(words, 'click', () => expand.hidden || store.set({ panel: 'summary' }));

  let uncollectedSince: number | null = null;
  let said = '';
  let timer: number | undefined;

  function render() {
    const { state } = store.now;
    const { phase, stopWaitingAt, restorable } = state;
    const now = Date.now();
    const uncollected = !state.delivered && (phase === 'submitted' || phase === 'approved');
    uncollectedSince = uncollected ? (uncollectedSince ?? now) : null;
    const unattendedAt = (uncollectedSince ?? Infinity) + GRACE_MS;
    const unattended = now >= unattendedAt;

    setText(text, statusText(state));
    setText(hint, unattended ? 'No agent is waiting for it yet' : '');
    setText(restore, `Restore ${plural(restorable, 'comment')}`);
    element.dataset.phase = phase;
    expand.hidden = !(phase === 'working' ? state.message : phase === 'reviewing' && state.summary);
    changes.hidden = phase !== 'reviewing' || answered(state).length === 0;
    takeBack.hidden = !unattended || phase !== 'submitted';
    stopWaiting.hidden = now < (stopWaitingAt ?? Infinity);
    restore.hidden = decline.hidden = restorable === 0 || phase === 'approved';
    light.hidden = !text.textContent;
    hide.hidden = light.hidden && actions.every(({ hidden }) => hidden);
    element.classList.toggle('bare', hide.hidden);
    const says = words.textContent + actions.map(({ hidden }) => hidden);
    if (says !== said) element.classList.remove('read');
    said = says;

    clearTimeout(timer);
    const next = Math.min(...[unattendedAt, stopWaitingAt ?? Infinity].filter((time) => time > now));
    if (next < Infinity) timer = setTimeout(render, next - now);
  }

  store.watch(['state'], render);
  return element;
}

/** The agent's summary or message in full. */
export function summaryPanel(bar: Bar): HTMLElement {
  const body = h('div', 'prose');
  bar.store.watch(['state', 'panel'], ({ state, panel }) => {
    if (panel === 'summary') setText(body, statusText(state));
  });
  return titledPanel(bar, 'summary', 'From the agent', body);
}
