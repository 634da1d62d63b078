import type { Core } from '../bar';

const NOT_VISIBLE =
  'Not approved: the button was covered, or had only just appeared. Try again when it is fully visible.';

/** Gives `button` a click handler that acts only on a single click, and only if the reviewer could see the button. */
export function guardClick({ host, warn }: Core, button: Element, act: () => void): (event: MouseEvent) => void {
  const wasVisible = host.watchVisibility(button);
  return ({ detail }) => {
    if (detail > 1) return;
    if (wasVisible()) act();
    else warn(NOT_VISIBLE);
  };
}

/** Approves, unless that would discard more than `discard` comments. */
export function approve({ model, session, warn }: Core, discard: number): void {
  const { reviewId, round } = model.state.value;
  model.panel.value = model.notice.value = null;
  session.request('approve', { reviewId, round, discard }).catch(warn);
}
