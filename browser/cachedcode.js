// Deletes the code in this origin's Cache Storage. The rest may be the user's only copy of something.
async () => {
  const CODE_TYPE = /^\s*(text\/(html|css|x-component)|application\/(xhtml\+xml|wasm)|\w+\/(x-)?(java|ecma)script)\b/i;
  const CODE_PATH = /\.(html?|css|[cm]?js|wasm)$/i;
  const SERVER_HEADERS = ['etag', 'last-modified', 'content-length', 'transfer-encoding', 'server'];

  /** @param {Request} request @param {Response} response */
  function isCode(request, { type, headers }) {
    // A response that a script built is the app's data, unless it has a server's headers. Workbox precaches such a copy
    // of each response that was redirected.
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
    // Pages that are cached apart from any script or style may have been saved for reading offline.
    const holdsApp = code.some(({ isPage }) => !isPage);
    const isShown = (/** @type {Request} */ { url }) =>
      [location.pathname, '/', '/index.html'].includes(new URL(url).pathname);
    await Promise.all(code.map(({ request }) => (holdsApp || isShown(request)) && cache.delete(request)));
  }
  return '';
};
