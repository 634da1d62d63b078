// Runs in our isolated world of each frame of the reviewer's tabs. wrote.go is the other end.
// DevTools does not report a script's change to a cookie, so cookies are compared for a while after each input.
(() => {
  const CHECKS_AFTER_MS = [0, 50, 150, 400, 900, 1800];
  /** @type {string[] | undefined} */
  let cookies;
  /** @type {number[]} */
  let timers = [];

  /** @param {object} message */
  const send = (message) => globalThis.glossSend?.(JSON.stringify(message));

  function readCookies() {
    try {
      return document.cookie.split('; ').filter(Boolean);
    } catch {
      return []; // A sandboxed frame has none.
    }
  }

  function compare() {
    const [before, now] = [cookies, readCookies()];
    cookies = now;
    if (!before) return;
    const changed = [...before, ...now].filter((cookie) => !before.includes(cookie) || !now.includes(cookie));
    for (const name of new Set(changed.map((cookie) => cookie.split('=')[0]))) send({ kind: 'cookie', body: name });
  }

  /** @param {Event} event */
  function onInput(event) {
    if (!event.isTrusted) return;
    compare();
    // A modifier alone may be the start of a switch to another program.
    const isModifier = event instanceof KeyboardEvent && /^(Alt|Control|Meta|Shift)/.test(event.key);
    send({ kind: 'input', body: isModifier ? 'modifier' : event.type });
    timers.forEach(clearTimeout);
    timers = CHECKS_AFTER_MS.map((delay) =>
      setTimeout(() => {
        compare();
        if (delay === CHECKS_AFTER_MS.at(-1)) cookies = undefined;
      }, delay),
    );
  }

  for (const type of ['pointerdown', 'click', 'keydown', 'input']) {
    addEventListener(type, onInput, { capture: true, passive: true });
  }
  addEventListener('pagehide', () => cookies && compare());
})();
