// A page can draw over the bar and let clicks through, so that a real click lands on a button that nobody saw.
import { intercept } from '../intercept';

const MIN_VISIBLE_MS = 450;
/** The browser samples at most every 100 ms. A random interval stops a page from lifting its cover for each sample. */
const SAMPLE_EVERY_MS = 100 + Math.random() * 30;
const NEVER = Number.POSITIVE_INFINITY;

/** Reports when anything is drawn over `element`, or it is not drawn at all, and when that ends. */
export function watchOcclusion(element: Element, listener: (covered: boolean, time: number) => void): () => void {
  return observe(element, { trackVisibility: true, delay: SAMPLE_EVERY_MS }, (entry) =>
    listener(!('isVisible' in entry && entry.isVisible), entry.time),
  );
}

/** The function returned delivers what has been seen but not yet reported. */
function observe(element: Element, options: object, listener: (entry: IntersectionObserverEntry) => void) {
  const observer = new IntersectionObserver((entries) => entries.forEach(listener), options);
  observer.observe(element);
  return () => observer.takeRecords().forEach(listener);
}

/** The function returned gives the time since which `element` has been uncovered. */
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

/** The function returned gives the end of the last period in which the browser took no samples. */
function watchSamplingGaps(): () => number {
  let end = 0;
  const note = (tasks: PerformanceEntry[]) => {
    for (const { startTime, duration } of tasks)
      if (duration > MIN_VISIBLE_MS) end = Math.max(end, startTime + duration);
  };
  // A page could paint its cover and then hold the main thread until the click.
  const stalls = new PerformanceObserver((list) => note(list.getEntries()));
  stalls.observe({ type: 'longtask' });
  // Or have the reviewer aim at something in another tab, and close that.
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
      // Either is proof. A toast in a far corner spoils only the stage's, a shadow of our own only the element's.
      const clear = Math.min(stageClear(), elementClear());
      return performance.now() - Math.max(shown, clear, lastGapEnd()) >= MIN_VISIBLE_MS;
    };
  };
}
