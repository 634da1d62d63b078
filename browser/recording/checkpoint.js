// Reads and restores what a page keeps in localStorage and sessionStorage. It runs in our isolated world, and so must
// never read history.state: Chromium would then give the page its previous state. checkpoint.go is the other end.
/**
 * @typedef {{local: [string, string][], session: [string, string][]}} Stored
 * @param {'watch' | 'read' | 'restore'} action
 * @param {{url: string, stored: Stored, state: unknown}} saved
 */
(action, saved) => {
  /** A long stay on one route is divided after this many presses, so that fewer steps must be repeated. */
  const PRESSES = 15;
  /** How often a page may change its own address before it is used, as it does to remove a token from it. */
  const MAX_REWRITES = 3;

  if (window !== top || !location.protocol.startsWith('http')) return '';

  /** @param {'localStorage' | 'sessionStorage'} name */
  function itemsOf(name) {
    try {
      return Object.entries(window[name]).filter(([key]) => key !== 'gloss-bar');
    } catch {
      return []; // A sandboxed page has no storage.
    }
  }

  const checkpoint = () => ({
    url: location.href,
    at: Date.now(),
    documentAt: Math.floor(Date.now() - performance.now()),
    stored: { local: itemsOf('localStorage'), session: itemsOf('sessionStorage') },
  });

  if (action === 'read') return JSON.stringify(checkpoint());
  if (action === 'restore') {
    if (location.origin !== new URL(saved.url).origin) return '';
    for (const [key, value] of saved.stored.local) localStorage.setItem(key, value);
    for (const [key, value] of saved.stored.session) sessionStorage.setItem(key, value);
    if (saved.state !== null && location.href === saved.url) history.replaceState(saved.state, '');
    return '';
  }

  const route = () => location.pathname + (location.hash.match(/^#!?(\/[^?]*)/)?.[1] ?? '');
  let last = { url: '', route: '' };
  let presses = 0;
  let rewrites = 0;
  let used = false;

  /** @param {object} [more] */
  function send(more) {
    last = { url: location.href, route: route() };
    presses = 0;
    used = false;
    globalThis.glossSend?.(JSON.stringify({ kind: 'hook', body: { ...checkpoint(), ...more } }));
  }

  function onMove() {
    const isNewRoute = route() !== last.route;
    if (isNewRoute) rewrites = 0;
    if (isNewRoute || (!used && location.href !== last.url && rewrites++ < MAX_REWRITES)) send();
  }

  /** @param {Event} event */
  function onInput(event) {
    if (!event.isTrusted || /** @type {Element} */ (event.target).localName === 'gloss-bar') return;
    // It must come before the step that this press begins, which is timed by the event.
    const at = Math.floor(Date.now() - performance.now() + event.timeStamp) - 2;
    if (event.type === 'pointerdown' && presses++ >= PRESSES) send({ at, midway: true });
    used = true;
  }

  send();
  addEventListener('pageshow', (event) => event.persisted && send(), true);
  Reflect.get(globalThis, 'navigation').addEventListener('currententrychange', onMove);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, onInput, { capture: true, passive: true });
  return '';
};
