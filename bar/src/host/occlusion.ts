// Guards against clickjacking. A page can cover the bar and let clicks through, so that the reviewer presses a button
// that they cannot see.
import { intercept } from '../intercept';

const MIN_VISIBLE_MS = 450;
/**
 * The browser samples visibility at most every 100 ms. A random interval stops a page from hiding its cover just for
 * each sample.
 */
const SAMPLE_EVERY_MS = 100 + Math.random() * 30;
const NEVER = Number.POSITIVE_INFINITY;

/** Calls `listener` when `element` becomes covered or hidden, and when it becomes visible again. */
export function watchOcclusion(element: Element, listener: (covered: boolean, time: number) => void): () => void {
  return observe(element, { trackVisibility: true, delay: SAMPLE_EVERY_MS }, (entry) =>
    listener(!('isVisible' in entry && entry.isVisible), entry.time),
  );
}

/** Returns a function that delivers the observer's pending entries immediately. */
function observe(element: Element, options: object, listener: (entry: IntersectionObserverEntry) => void) {
  const observer = new IntersectionObserver((entries) => entries.forEach(listener), options);
  observer.observe(element);
  return () => observer.takeRecords().forEach(listener);
}

/** Returns a function that gives the time since which `element` has been uncovered. */
function clearSince(element: Element): () => number {
  let since = NEVER;
  const flush = watchOcclusion(element, (covered, time) => {
    since = covered ? NEVER : Math.min(since, time);
  });
  return () => {
    flush();
    return since;
  };
}

/** Returns a function that gives the end of the last period in which the browser did not sample visibility. */
function watchSamplingGaps(): () => number {
  let end = 0;
  const note = (tasks: PerformanceEntry[]) => {
    for (const { startTime, duration } of tasks)
      if (duration > MIN_VISIBLE_MS) end = Math.max(end, startTime + duration);
  };
  // A page could paint its cover and then block the main thread until the click.
  const stalls = new PerformanceObserver((list) => note(list.getEntries()));
  stalls.observe({ type: 'longtask' });
  // A page could also get the reviewer to aim at something in another tab, and then close that tab.
  intercept(['visibilitychange'], ({ isTrusted, timeStamp }) => {
    if (isTrusted) end = timeStamp;
  });
  return () => {
    note(stalls.takeRecords());
    return end;
  };
}

export function createVisibilityWatcher(stage: Element): (element: Element) => () => boolean {
  const stageClear = clearSince(stage);
  const lastGapEnd = watchSamplingGaps();
  return (element) => {
    const elementClear = clearSince(element);
    let shown = NEVER;
    observe(element, {}, ({ isIntersecting, time }) => {
      shown = isIntersecting ? time : NEVER;
    });
    return () => {
      // It is enough that one of the two is uncovered. A toast in a far corner covers only the stage, and one of our
      // own shadows covers only the element.
      const clear = Math.min(stageClear(), elementClear());
      return performance.now() - Math.max(shown, clear, lastGapEnd()) >= MIN_VISIBLE_MS;
    };
  };
}
