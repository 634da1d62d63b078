import type { OtherSession, ViewportPreset } from '../../protocol';
import type { Bar } from '../bar';
import { button, type Child, fill, h, named } from './dom';
import { type IconName, icon } from './icons';
import { panel } from './panel';
import { placeName } from './strip';

const VIEWPORTS: [ViewportPreset, string][] = [
  ['phone', 'Phone'],
  ['tablet', 'Tablet'],
  ['full', 'Full width'],
];

function viewports({ store, host, session, warn }: Bar) {
  const choices = VIEWPORTS.map(([preset, name]) => {
    const choose = () => {
      store.set({ panel: null });
      session.request('viewport', { preset }).catch(warn);
    };
    const choice = button(host, 'quiet', choose, icon(preset), name);
    store.watch(['state'], ({ state }) => {
      choice.ariaPressed = `${state.viewport === preset}`;
    });
    return choice;
  });
  return named(h('div', 'segments', ...choices), 'group', 'Viewport');
}

function keepLogin({ store, host, session, warn }: Bar) {
  const flip = () => session.request('keepLogin', { on: !store.now.state.keepLogin }).catch(warn);
  const element = button(host, 'quiet item', flip, icon('key'), h('span', 'cut', 'Keep login'), h('i', 'switch'));
  element.role = 'switch';
  element.title = 'Stay logged in from one session to the next, in this repository';
  store.watch(['state'], ({ state }) => {
    element.ariaChecked = `${state.keepLogin}`;
  });
  return element;
}

function otherSessions({ store, host, session, warn }: Bar) {
  const element = h('div', 'sessions');

  function row({ id, label, phase, round, ready }: OtherSession) {
    const raise = () => {
      store.set({ panel: null });
      session.request('raise', { session: id }).catch(warn);
    };
    const swatch = h('i', 'swatch');
    swatch.style.setProperty('--hue', `${label.hue}`);
    const about = h('span', 'cut', placeName(label), h('span', 'cut hint', `Round ${round}, ${phase}`));
    return button(host, 'quiet item', raise, swatch, about, ready && h('span', 'badge green', 'Ready'));
  }

  store.watch(['panel'], ({ panel }) => {
    if (panel !== 'menu') return;
    session.request('sessions', {}).then(({ sessions }) => {
      fill(element, sessions.length > 0 && h('p', 'hint', 'Other sessions'), ...sessions.map(row));
    }, warn);
  });
  return element;
}

/** The things that are wanted now and then. */
export function menu(bar: Bar): HTMLElement {
  const { store, host, pins, warn } = bar;
  const item = (picture: IconName, name: string, act: () => void, extra?: Child) =>
    button(host, 'quiet item', act, icon(picture), h('span', 'cut', name), extra);
  const quote = async () => (await pins.pickSelection()) || warn('Select some words in the page first.');
  const key = h('kbd', '', '?');
  key.ariaHidden = 'true';

  const body = h('div', 'scroll');
  const element = panel(bar, 'menu', 'More', [body]);
  body.append(
    viewports(bar),
    item('quote', 'Comment on selected text', quote),
    keepLogin(bar),
    item('fold', 'Fold the bar', () => store.set({ folded: true, panel: null, focus: { on: 'strip' } })),
    item('question', 'Keyboard shortcuts', () => store.set({ panel: 'shortcuts' }), key),
    otherSessions(bar),
  );
  return element;
}
