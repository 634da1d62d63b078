// Runs before the page's scripts in each frame and worker of a copy. Chromium reads a `no-store` response only as fast
// as the page does, and never reports the end of one that is left unread. The copy would wait for that request until
// its time limit, so this reads a clone to the end.
(() => {
  /** @param {Response} response */
  function drain(response) {
    const { headers } = response;
    const isEndless = headers.get('content-type')?.includes('event-stream');
    if (headers.get('cache-control')?.includes('no-store') && !isEndless) {
      const discard = new WritableStream();
      response
        .clone()
        .body?.pipeTo(discard)
        .catch(() => {}); // The page sees any failure on its own response.
    }
    return response;
  }

  globalThis.fetch = new Proxy(fetch, { apply: (fetch, scope, args) => Reflect.apply(fetch, scope, args).then(drain) });
})();
