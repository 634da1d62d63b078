import type { Core } from '../bar';
import { agentsMessage, isIdle, statusText } from '../model/review';
import { bind, create } from './dom';

/** Where the round stands. The overlay puts what the reviewer can do about it in `actions`. */
export function status({ model, host }: Core, actions: HTMLElement): HTMLElement {
  const { state, phase, unattended, statusHidden } = model;
  const text = () => statusText(state.value);
  const words = create(
    'div',
    'words',
    bind(create('div', 'status-text'), { textContent: text }),
    bind(create('div', 'cut amber'), { textContent: () => (unattended.value ? 'No agent is waiting for it yet' : '') }),
  );
  words.role = 'status';
  host.on(words, 'click', () => {
    if (agentsMessage(state.value)) model.panel.value = 'summary';
  });

  const light = bind(create('i', 'light'), { hidden: () => !text() });
  return bind(create('div', '', light, words, actions), {
    className: () =>
      `status hides-for-shot ${phase.value} ${isIdle(state.value) ? 'idle' : statusHidden.value ? 'dismissed' : ''}`,
  });
}
