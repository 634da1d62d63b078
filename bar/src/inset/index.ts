// Lays the page out as if the window were shorter by the bar's height. See docs/pages.md.
import { isParsed, rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { intercept, onNewRoot } from '../intercept';
import { correctLinkScrolls } from './link-scroll';
import { registerAddends } from './overrides';
import { notePress } from './script-placed';
import { Watcher } from './watcher';

/** Visible fractions of the root, 3% apart. Crossing one of these thresholds means that the page's height changed. */
const HEIGHT_STEPS = Array.from({ length: 200 }, (_, step) => 0.97 ** step);

/** Call this when the script starts. */
export function createInset(driver: Driver): { set(pixels: number): void } {
  registerAddends();
  const watcher = new Watcher(driver);
  const print = matchMedia('print');
  let wanted = 0;
  let printing = false;
  const apply = () => watcher.setInset(printing || print.matches ? 0 : wanted);

  correctLinkScrolls(() => wanted);
  print.addEventListener('change', apply);
  intercept(['beforeprint', 'afterprint'], ({ type, isTrusted }) => {
    printing = isTrusted && type === 'beforeprint';
    apply();
  });

  // A ResizeObserver could cause "ResizeObserver loop" errors that the page does not get without Gloss.
  const growth = new IntersectionObserver(watcher.scheduler.requestSweep, {
    rootMargin: '0px 0px -90%',
    threshold: HEIGHT_STEPS,
  });
  new PerformanceObserver(watcher.scheduler.requestSweep).observe({ type: 'layout-shift' });
  const onLoad = ({ target }: Event) => {
    if (target instanceof HTMLLinkElement || target instanceof HTMLStyleElement) watcher.treeChanged(target);
    watcher.scheduler.requestSweep();
  };
  onNewRoot(() => {
    growth.disconnect();
    growth.observe(rootElement());
    // An element's load event never reaches the window.
    document.addEventListener('load', onLoad, true);
    apply();
  });

  intercept(['DOMContentLoaded', 'load'], ({ isTrusted }) => isTrusted && watcher.loaded());
  intercept(['resize'], ({ isTrusted }) => isTrusted && watcher.updateAll());
  intercept(['pointerdown'], notePress);
  intercept(['pointerdown', 'keydown'], () => {
    watcher.scheduler.refill();
    watcher.scheduler.requestSweep();
  });
  intercept(['change', 'focusin', 'focusout', 'hashchange', 'toggle', 'fullscreenchange'], () =>
    watcher.stateChanged(),
  );
  intercept(['pointerover'], () => (watcher.watchesHover ? watcher.stateChanged() : watcher.scheduler.requestSweep()));
  intercept(['animationstart', 'animationend', 'transitionend', 'transitionrun'], (event) =>
    watcher.stateChanged(event.target as Element),
  );
  intercept(['beforetoggle'], ({ target }) => queueMicrotask(() => watcher.treeChanged(target as Element)));

  return {
    set(pixels) {
      if (pixels === wanted) return;
      wanted = pixels;
      apply();
      // Scripts that measured the page must measure again, as they would if the window had changed.
      if (isParsed()) dispatchEvent(new Event('resize'));
    },
  };
}
