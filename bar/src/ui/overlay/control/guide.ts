import { batch, computed, type ReadonlySignal } from '@preact/signals';
import type { Pin, ShowPlaceRequest } from '../../../protocol';
import type { Bar } from '../../bar';
import { viewport } from '../geometry';

/** The tracking key of the control that the guide asks the reviewer to use. */
export const GUIDED_CONTROL = 'guide';

/** Starts and stops the session's guide to a comment, and closes whatever would cover the guide's prompts. */
export interface GuideControl {
  /** The control to outline, as a pin. */
  control: ReadonlySignal<Pin | undefined>;
  start(request: ShowPlaceRequest): void;
  /** Does nothing if there is no guide. */
  stop(): void;
}

export function createGuideControl({ model, session, warn, intercept }: Bar): GuideControl {
  const guide = computed(() => model.state.value.guide);
  // Each update brings a new copy of the control, so compare it as JSON.
  const locator = computed(() => JSON.stringify(guide.value?.prompt?.control));
  const control = computed((): Pin | undefined => {
    if (!locator.value) return undefined;
    const box = { x: 0, y: 0, width: 0, height: 0 };
    return { ...JSON.parse(locator.value), tag: '', text: '', box, viewport: viewport() };
  });

  function stop() {
    const comment = guide.peek()?.comment;
    if (comment) session.request('stopGuide', { comment }).catch(warn);
  }

  computed(() => guide.value?.stage).subscribe((stage) => {
    if (stage === 'arrived') {
      // Keep a scroll target that the floating box of "Not fixed" has already set.
      if (!guide.peek()?.option) model.scrollTarget.value ??= guide.peek()?.comment ?? null;
      stop();
    } else if (stage === 'prompting') {
      // In Select a click would pick the control, and the list may lie over it.
      batch(() => {
        model.selecting.value = false;
        model.panel.value = null;
      });
    }
  });
  intercept(['keydown'], ({ isTrusted, key }) => isTrusted && key === 'Escape' && stop());

  return { control, stop, start: (request) => void session.request('showPlace', request).catch(warn) };
}
