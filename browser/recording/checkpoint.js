// Reads and restores what a page keeps in localStorage and sessionStorage. It runs in our isolated world, and so must
// never read history.state: Chromium would then give the page its previous state. checkpoint.go calls it.
/**
 * @typedef {[storage: 'localStorage' | 'sessionStorage', key: string]} Name
 * @param {'watch' | 'read' | 'restore'} action
 * @param {{url: string, items: [Name, string][], state: unknown}} saved
 */
(action, saved) => {
  /** After this many presses on one route, a new checkpoint is made, so that fewer steps must be replayed. */
  const PRESSES = 15;
  /** How many URL changes before the first input get a checkpoint, as when a page removes a token from its URL. */
  const MAX_REWRITES = 3;

  if (window !== top || !location.protocol.startsWith('http')) return '';

  /** What the last checkpoint had, by name. Sending a large value again would hold the page up. @type {Map<string, string>} */
  let sent = new Map();

  function readItems() {
    try {
      return /** @type {const} */ (['localStorage', 'sessionStorage']).flatMap((storage) =>
        Object.entries(window[storage])
          .filter(([key]) => key !== 'gloss-bar')
          .map(([key, value]) => /** @type {[string, string]} */ ([JSON.stringify([storage, key]), value])),
      );
    } catch {
      return []; // A sandboxed page has no storage.
    }
  }

  function checkpoint() {
    const last = sent;
    sent = new Map(readItems());
    const items = Object.fromEntries([...sent].map(([name, value]) => [name, last.get(name) === value ? null : value]));
    return { url: location.href, at: Date.now(), documentAt: Math.floor(Date.now() - performance.now()), items };
  }

  if (action === 'read') return JSON.stringify(checkpoint());
  if (action === 'restore') {
    if (location.origin !== new URL(saved.url).origin) return '';
    for (const [[storage, key], value] of saved.items) window[storage].setItem(key, value);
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
    // The checkpoint's time must be before that of the step which this press begins. The step uses the event's time.
    const at = Math.floor(Date.now() - performance.now() + event.timeStamp) - 2;
    if (event.type === 'pointerdown' && presses++ >= PRESSES) send({ at, midway: true });
    used = true;
  }

  send();
  addEventListener(
    'pageshow',
    (event) => {
      if (!event.persisted) return;
      sent.clear();
      send();
    },
    true,
  );
  Reflect.get(globalThis, 'navigation').addEventListener('currententrychange', onMove);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, onInput, { capture: true, passive: true });
  return '';
};
