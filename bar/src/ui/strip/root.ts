import { computed } from '@preact/signals-core';
import type { Bar, MountPoints } from '../bar';
import { createEditor } from '../editor';
import baseStyle from '../style/base.css';
import stripStyle from '../style/strip.css';
import toastsStyle from '../style/toasts.css';
import { bind, create } from './dom';
import { generalBox } from './general-box';
import { strip } from './strip';
import { toasts } from './toasts';

/** Draws the parts of the bar that every page gets, and returns mount points for the overlay. */
export function drawRoot(bar: Bar): MountPoints {
  const { model, host, intercept } = bar;
  const mountPoints = {
    attachments: create('div'),
    status: create('div', 'contents'),
    dialogs: create('div'),
    toasts: create('div', 'contents'),
    pins: create('div'),
  };
  const editor = createEditor(bar, 'general', 'Add a general comment', 'Comment or paste a picture');
  const toolbar = strip(bar, generalBox(bar, editor, mountPoints.attachments), mountPoints.status);

  // In the order that Tab visits them.
  const root = create('div', '', toolbar, mountPoints.dialogs, toasts(bar, mountPoints.toasts), mountPoints.pins);
  bind(root, {
    className: () => (model.capturing.value > 0 ? 'ui capturing' : 'ui'),
    role: 'region',
    ariaLabel: 'Review',
    lang: 'en',
  });
  computed(() => model.state.value.label.hue).subscribe((hue) => root.style.setProperty('--hue', `${hue}`));
  host.style(baseStyle + stripStyle + toastsStyle);
  host.layer.append(root);

  // Wait a microtask, so that the same change has unfolded the strip or filled the box first.
  model.focusRequest.subscribe((request) =>
    queueMicrotask(() => {
      if (request !== model.focusRequest.value) return;
      if (request?.on === 'general') editor.focus(request.caret);
      else if (request?.on === 'strip' && !model.folded.value) host.focus(toolbar);
    }),
  );
  intercept(['pointerdown'], ({ isTrusted, target }) => {
    if (isTrusted && !host.owns(target)) model.panel.value = model.highlighted.value = model.scrollTarget.value = null;
  });
  return mountPoints;
}
