// Deletes the code in this origin's Cache Storage. Other entries stay, because they may be the user's only copy of some
// data.
async () => {
  const CODE_TYPE = /^\s*(text\/(html|css|x-component)|application\/(xhtml\+xml|wasm)|\w+\/(x-)?(java|ecma)script)\b/i;
  const CODE_PATH = /\.(html?|css|[cm]?js|wasm)$/i;
  const SERVER_HEADERS = ['etag', 'last-modified', 'content-length', 'transfer-encoding', 'server'];

  /** @param {Request} request @param {Response} response */
  function isCode(request, { type, headers }) {
    // A response that a script built is app data, unless it has server headers: when Workbox precaches a redirected
    // response, it stores a script-built copy with those headers.
    if (type === 'default' && !(headers.has('date') && SERVER_HEADERS.some((name) => headers.has(name)))) return false;
    // An opaque response shows no headers.
    const contentType = headers.get('content-type');
    return contentType ? CODE_TYPE.test(contentType) : CODE_PATH.test(new URL(request.url).pathname);
  }

  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    const code = [];
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      const isPage = /html/i.test(response?.headers.get('content-type') ?? '');
      if (response && isCode(request, response)) code.push({ request, isPage });
    }
    // A cache that has pages but no scripts or styles may hold pages saved for offline reading.
    const holdsApp = code.some(({ isPage }) => !isPage);
    const isShown = (/** @type {Request} */ { url }) =>
      [location.pathname, '/', '/index.html'].includes(new URL(url).pathname);
    await Promise.all(code.map(({ request }) => (holdsApp || isShown(request)) && cache.delete(request)));
  }
  return '';
};
