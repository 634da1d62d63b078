import { batch, computed, effect, type ReadonlySignal } from '@preact/signals-core';
import { deviceScreen, rootElement } from '../../../document';
import { BAR_HEIGHT, STATUS_HEIGHT } from '../../../protocol';
import type { Core } from '../../bar';
import { shownPart } from '../geometry';
import { isIdle } from '../model/status';

/**
 * Up to this width the status has a row of its own. It is the CSS breakpoint of 900 px plus a scrollbar, which
 * container queries leave out.
 */
const NARROW = 920;

/**
 * Fits the bar's rows to its width. If a device or a narrow window scales a wide page down, this keeps the bar at its
 * normal size and on the screen.
 */
export function fitToScreen({ host, model, surface, intercept }: Core, hasChanges: ReadonlySignal<boolean>): void {
  const { style } = host.stage;
  style.transformOrigin = '0 0';
  // Otherwise an emulated device would enlarge the bar's text along with the page's.
  style.setProperty('text-size-adjust', 'none');
  let windowScale = 1;
  const scaledWindow = () =>
    windowScale < 1
      ? { offsetLeft: 0, offsetTop: 0, width: rootElement().clientWidth, height: innerHeight, scale: windowScale }
      : null;
  async function learnWindowScale() {
    const scale = model.state.peek().width ? await surface.windowScale().catch(() => 1) : 1;
    if (scale === windowScale) return;
    windowScale = scale;
    fit();
  }
  function fit() {
    const screen = deviceScreen() ?? scaledWindow();
    const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = 0, scale = 1 } = screen ?? {};
    // Approve's visibility check accepts a transform that only translates and scales up.
    style.transform = screen ? `translate(${offsetLeft}px, ${offsetTop}px) scale(${1 / scale})` : '';
    style.inset = screen ? `0 calc(100% - ${width * scale}px) calc(100% - ${height * scale}px) 0` : '';
    batch(() => {
      model.width.value = Math.round(width * scale);
      shownPart.value = { offsetLeft, offsetTop, scale };
    });
  }
  fit();
  const twoRows = computed(() => model.width.value <= NARROW && !isIdle(model.state.value, hasChanges.value));
  effect(() => {
    const height = model.folded.value ? 0 : BAR_HEIGHT + (twoRows.value ? STATUS_HEIGHT : 0);
    model.barHeight.value = height;
    // Until the draft says whether the bar is folded, the page keeps the inset that the last document had.
    if (!model.restoring.value) model.covered.value = Math.round(height / shownPart.value.scale);
  });
  intercept(['resize'], fit);
  // Check the scale on resize, because a new scale changes the page's height.
  intercept(['resize'], learnWindowScale);
  computed(() => model.state.value.width).subscribe(learnWindowScale);
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit);
  // Touch emulation may start after the resize.
  matchMedia('(pointer: coarse)').addEventListener('change', fit);
}
