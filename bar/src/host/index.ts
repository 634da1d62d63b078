// Mounts the bar in the top layer, where the page's CSS and listeners cannot reach it.
import type { Driver } from '../driver/driver';
import { createFocus } from './focus';
import { createHandlers } from './handlers';
import type { Host } from './host';
import { mount } from './mount';
import { createVisibilityWatcher } from './occlusion';
import { createShell } from './shell';
import { createShield } from './shield';
import { createTextBox, type MountedTextBox } from './textbox';
import { excludeFromViewTransitions } from './view-transition';

/** Call this when the script starts, so that the host's listeners are added before the page's. */
export function createHost(driver: Driver): Host {
  const shell = createShell();
  const handlers = createHandlers();
  const focus = createFocus(shell, handlers);
  const shield = createShield(shell, handlers);
  const boxes: MountedTextBox[] = [];

  excludeFromViewTransitions(shell.stage);
  mount(shell, driver, () => {
    for (const box of boxes) box.mount();
    focus.barMoved();
  });

  return {
    layer: shell.layer,
    stage: shell.stage,
    root: shell.root,
    style: shell.style,
    owns: shield.owns,
    on: handlers.on,
    focus: focus.take,
    textBox(options) {
      const box = createTextBox(options, shell, focus, shield, handlers);
      boxes.push(box);
      return box;
    },
    watchVisibility: createVisibilityWatcher(shell.stage),
    setSelecting: shield.setSelecting,
  };
}
