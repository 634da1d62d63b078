// Waiting for the page.
import { rootElement, viewportBox } from '../../document';
import { intersect } from '../dom/box';
import { rootOf, type Tree } from '../dom/tree';
import { hoveredElements, isPointerHidden } from './pointer';

const MAX_SETTLE_MS = 1000;
/** How long the DOM must stay unchanged. A clock on the page updates less often than this. */
const STILL_MS = 80;

const pause = (ms: number) => new Promise<void>((resume) => setTimeout(resume, ms));

/** Waits until the page has handled a scroll event and drawn the result. A hidden tab draws no frames. */
export async function nextFrames(): Promise<void> {
  for (let i = 0; i < 2; i++) await Promise.race([new Promise(requestAnimationFrame), pause(100)]);
}

/** A copy's clock stops long animations by setting their playback rate to 0. */
const isRunning = ({ playState, playbackRate, timeline, effect }: Animation) =>
  playState === 'running' &&
  playbackRate !== 0 &&
  timeline === document.timeline &&
  effect?.getComputedTiming().endTime !== Infinity;

const isAnimating = () => document.getAnimations().some(isRunning);

const awaitsImage = () =>
  [...document.images].some((image) => !image.complete && intersect(image.getBoundingClientRect(), viewportBox()));

const isDrawing = () => document.fonts.status !== 'loaded' || isAnimating() || awaitsImage();

export async function settle(stillMs = STILL_MS): Promise<void> {
  const started = performance.now();
  let changedAt = started;
  const observer = new MutationObserver(() => (changedAt = performance.now()));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const isBusy = () => performance.now() - changedAt < stillMs || isDrawing();
  do await nextFrames();
  while (performance.now() - started < MAX_SETTLE_MS && isBusy());
  observer.disconnect();
}

/** Like `settle`, after a pointer move that only affects CSS. It finishes transitions instead of waiting for them. */
export async function settleStyles(tree: Tree): Promise<void> {
  for (const root of new Set([document, ...hoveredElements(tree).map(rootOf)])) {
    for (const one of root.getAnimations()) if (one instanceof CSSTransition && isRunning(one)) one.finish();
  }
  rootElement().getBoundingClientRect(); // Forces layout, which starts any font loads.
  if (isDrawing() || !isPointerHidden()) await settle(0);
}
