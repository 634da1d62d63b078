// The fake clock of a frame in a copy. It only moves when clock.go calls `skip`, which runs the timers that come due
// without waiting for them. Chromium's virtual time does not work here: it leaves animations and frame timestamps on
// real time, and while paused it also stops parsing, IndexedDB and our own script.
(() => {
  /** The page's globals, which are replaced here whatever their types say. @type {any} */
  const scope = globalThis;
  if (Symbol.for('gloss.skip') in scope) return;

  /** A skip ends this long after its first timer, so that Go can wait for the requests that the timer made. */
  const SLICE_MS = 250;
  /** How often animation frames come during a skip. */
  const FRAME_MS = 50;
  /** An animation up to this long counts as a transition, and is finished at once. A longer one follows the clock. */
  const TRANSITION_MS = 1000;
  /** After this much real time, a skip stops and leaves its remaining timers to the next skip. */
  const MAX_WORK_MS = 300;
  /** Each read advances the clock by this much, so that a busy-wait loop ends. */
  const READING_MS = 0.001;

  const real = { setTimeout, requestAnimationFrame, now: performance.now.bind(performance) };
  let now = real.now();
  const epoch = Date.now() - now;
  const read = () => (now += READING_MS);
  const date = () => Math.floor(epoch + read());

  /** @type {Map<number, {due: number, run: () => void, every?: number}>} */
  const timers = new Map();
  let lastId = 0;

  /** @param {number} id */
  function fire(id) {
    const timer = timers.get(id);
    if (!timer) return;
    if (timer.every) timer.due = now + timer.every;
    else timers.delete(id);
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
  }

  /** @param {boolean} repeats */
  const scheduler =
    (repeats) =>
    (/** @type {unknown} */ handler, /** @type {unknown} */ delay, /** @type {unknown[]} */ ...rest) => {
      const id = ++lastId;
      const wait = Math.max(Number(delay) | 0, repeats ? 4 : 0);
      const run = () => (typeof handler === 'function' ? handler.apply(scope, rest) : scope.eval(String(handler)));
      timers.set(id, { due: now + wait, run, every: repeats ? wait : undefined });
      if (wait === 0) real.setTimeout.call(scope, () => fire(id));
      return id;
    };
  const cancel = (/** @type {unknown} */ id) => void timers.delete(Number(id));

  scope.setTimeout = scheduler(false);
  scope.setInterval = scheduler(true);
  scope.clearTimeout = scope.clearInterval = scope.cancelAnimationFrame = cancel;
  scope.requestAnimationFrame = (/** @type {FrameRequestCallback} */ draw) => {
    const id = ++lastId;
    timers.set(id, { due: now + FRAME_MS, run: () => draw(now) });
    real.requestAnimationFrame.call(scope, () => fire(id));
    return id;
  };
  Performance.prototype.now = read;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: read });
  Date.now = date;
  scope.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (kind, parts, as) => Reflect.construct(kind, parts.length > 0 ? parts : [date()], as),
    apply: (kind) => new kind(date()).toString(),
  });

  /** The long animations, which have been stopped so that only the clock moves them. */
  const stopped = new WeakSet();

  /** @param {number} passed */
  function moveAnimations(passed) {
    for (const animation of document.getAnimations()) {
      if (animation.timeline !== document.timeline || animation.playState !== 'running') continue;
      const end = Number(animation.effect?.getComputedTiming().endTime);
      const time = Number(animation.currentTime) + passed;
      if (stopped.has(animation) && time < end) animation.currentTime = time;
      else if (stopped.has(animation) || end <= TRANSITION_MS) {
        animation.playbackRate ||= 1;
        animation.finish();
      } else if (animation.playbackRate > 0) {
        stopped.add(animation);
        animation.playbackRate = animation.currentTime = 0;
      }
    }
  }

  const tasks = new MessageChannel();
  /** Lets the page's promises and its framework's rendering run. */
  const nextTask = () =>
    new Promise((resume) => {
      tasks.port1.onmessage = resume;
      tasks.port2.postMessage(0);
    });

  /** @param {number} end */
  function firstDueBy(end) {
    let first;
    for (const [id, { due }] of timers) if (due <= end && (!first || due < first.due)) first = { id, due };
    return first;
  }

  /** @param {number} limit The maximum time to advance, in milliseconds. */
  async function skip(limit) {
    const [start, stopWorkAt] = [now, real.now() + MAX_WORK_MS];
    moveAnimations(0);
    let timer = firstDueBy(start + limit);
    const ranTimers = !!timer;
    const end = Math.min(start + limit, timer ? Math.max(timer.due, start) + SLICE_MS : Number.POSITIVE_INFINITY);
    for (; timer && real.now() < stopWorkAt; timer = firstDueBy(end)) {
      now = Math.max(now, timer.due);
      fire(timer.id);
      await nextTask();
    }
    now = Math.max(now, end);
    moveAnimations(end - start);
    return { passed: end - start, ranTimers };
  }

  let skipping = Promise.resolve({});
  Object.defineProperty(scope, Symbol.for('gloss.skip'), {
    value: (/** @type {number} */ limit, /** @type {boolean} */ whole) =>
      (skipping = skipping.then(async () => {
        const skipped = await skip(limit);
        for (let left = limit - skipped.passed; whole && left >= 1; ) left -= (await skip(left)).passed;
        return skipped;
      })),
  });
})();
