// Runs before the page's scripts in each frame and worker of a preview, and never in a tab of the reviewer's.
// preview_confine.go is the other end. It is a courtesy to ordinary apps, not a sandbox for hostile ones.
(() => {
  /** The page's globals, which are replaced here whatever their types say. @type {any} */
  const scope = globalThis;
  if (Symbol.for('gloss') in scope) return;
  // A frame that starts while a flood is cut off has no binding. It can get no verdict, so it may never write.
  const binding = scope.glossAsk;
  delete scope.glossAsk;

  const { origin } = scope;
  let guarded = !binding;
  let leaving = false;
  let count = 0;
  /** @type {Map<number, (verdict: string) => void>} */
  const questions = new Map();
  Object.defineProperty(scope, Symbol.for('gloss'), {
    value: {
      guard: (/** @type {boolean} */ on) => {
        guarded = on;
      },
      answer: (/** @type {number} */ id, /** @type {string} */ verdict) => {
        questions.get(id)?.(verdict);
        questions.delete(id);
      },
    },
  });

  /** @param {object} attempt */
  const tell = (attempt) => binding?.(JSON.stringify({ ...attempt, origin }));
  /** @type {(attempt: object) => Promise<string>} */
  const ask = (attempt) =>
    new Promise((resolve) => {
      questions.set(++count, resolve);
      tell({ ...attempt, id: count });
    });

  /** @typedef {(self: any, args: any[], original: () => any) => unknown} Replacement */
  /** @type {(owner: any, name: string, replacement: Replacement) => void} */
  function replace(owner, name, replacement) {
    if (!owner?.[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply: (method, self, args) => replacement(self, args, () => Reflect.apply(method, self, args)),
    });
  }
  /** @type {typeof replace} */
  const replaceWhileGuarded = (owner, name, replacement) =>
    replace(owner, name, (self, args, original) => (guarded ? replacement(self, args, original) : original()));

  /** @param {unknown} body */
  const textOf = (body) => (typeof body === 'string' ? body : body ? 'binary' : '');
  /** @param {string} url */
  const absolute = (url) => new URL(url, scope.document?.baseURI ?? location.href).href;

  function guardSockets() {
    for (const socket of [scope.WebSocket, scope.RTCDataChannel]) {
      replaceWhileGuarded(socket?.prototype, 'send', (self, [data], send) => {
        ask({ kind: 'socket', target: self.url, body: textOf(data) }).then((verdict) => verdict === 'allow' && send());
      });
    }
    replaceWhileGuarded(BroadcastChannel.prototype, 'postMessage', () => {});
  }

  /** DevTools cannot hold a request that a service worker answers, or that a closing tab sends, so those are held here. */
  function guardRequests() {
    /** @param {string} method */
    const needsVerdict = (method) =>
      !/^(GET|HEAD|OPTIONS)$/i.test(method) &&
      (leaving || (guarded && (!scope.document || navigator.serviceWorker?.controller)));
    // It comes before `unload`, a listener for which some pages' policy would report.
    addEventListener('pagehide', () => (leaving = true), true);
    replace(scope, 'fetchLater', () => ({ activated: false }));

    replace(scope, 'fetch', (_, args, send) => {
      if (!needsVerdict(args[1]?.method ?? args[0]?.method ?? 'GET')) return send();
      if (leaving) return new Promise(() => {});
      const request = new Request(args[0], args[1]);
      args.splice(0, 2, request);
      const { method, url: target, headers } = request;
      return (async () => {
        const body = await request.clone().text();
        const verdict = await ask({ kind: 'request', method, target, body, headers: Object.fromEntries(headers) });
        if (verdict === 'refuse') throw new TypeError('Failed to fetch');
        return verdict === 'allow' ? send() : Response.json({});
      })();
    });

    /** @type {WeakMap<XMLHttpRequest, {method: string, target: string}>} */
    const opened = new WeakMap();
    replace(XMLHttpRequest.prototype, 'open', (self, [method, url], open) => {
      open();
      opened.set(self, { method: method.toUpperCase(), target: absolute(url) });
    });
    replace(XMLHttpRequest.prototype, 'send', (self, [body], send) => {
      const request = opened.get(self);
      if (!request || !needsVerdict(request.method)) return send();
      return void ask({ kind: 'request', ...request, body: textOf(body) }).then((v) => v === 'allow' && send());
    });
    replace(scope.Navigator?.prototype, 'sendBeacon', (_, [url], send) => {
      if (!needsVerdict('POST')) return send();
      tell({ kind: 'beacon', method: 'POST', target: absolute(url) });
      return true;
    });
    scope.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
      if (!event.formData || !needsVerdict('POST')) return;
      event.preventDefault();
      tell({ kind: 'form', method: 'POST', target: event.destination.url });
    });
  }

  function guardDatabases() {
    const methods = [
      ...['put', 'add', 'delete', 'clear'].map((name) => [IDBObjectStore, name]),
      ...['update', 'delete'].map((name) => [IDBCursor, name]),
    ];
    for (const [owner, name] of /** @type {[Function, string][]} */ (methods)) {
      replaceWhileGuarded(owner.prototype, name, (self, _, write) => {
        const store = self.source?.objectStore ?? self.source ?? self;
        tell({ kind: 'storage', target: `${store.transaction.db.name}/${store.name}` });
        const request = write();
        request.addEventListener('success', () => store.transaction.abort(), { once: true });
        return request;
      });
    }
    replaceWhileGuarded(IDBTransaction.prototype, 'commit', () => {});
    replaceWhileGuarded(IDBFactory.prototype, 'deleteDatabase', (_, args, remove) => {
      tell({ kind: 'storage', target: args[0] });
      args[0] = 'a database that does not exist';
      return remove();
    });
  }

  /** The origin's private file system. */
  function guardFiles() {
    /** @type {Replacement} */
    const refuse = (self) => {
      tell({ kind: 'storage', target: self.name ?? 'a file' });
      throw new DOMException('A preview cannot write.', 'NoModificationAllowedError');
    };
    const directory = FileSystemDirectoryHandle.prototype;
    for (const owner of [directory, FileSystemFileHandle.prototype]) {
      for (const name of ['createWritable', 'removeEntry', 'remove', 'move']) {
        replaceWhileGuarded(owner, name, async (...call) => refuse(...call));
      }
    }
    for (const name of ['write', 'truncate']) {
      replaceWhileGuarded(scope.FileSystemSyncAccessHandle?.prototype, name, refuse);
    }
    for (const name of ['getFileHandle', 'getDirectoryHandle']) {
      replaceWhileGuarded(directory, name, (self, args, get) => {
        const [options] = args.splice(1);
        return options?.create ? get().catch(() => refuse(self, args, get)) : get();
      });
    }
  }

  function guardCookies() {
    const cookie = /** @type {Required<PropertyDescriptor>} */ (
      Object.getOwnPropertyDescriptor(Document.prototype, 'cookie')
    );
    Object.defineProperty(Document.prototype, 'cookie', {
      ...cookie,
      set(value) {
        const [pair = ''] = `${value}`.split(';');
        if (!guarded) cookie.set.call(this, value);
        else if (!this.cookie.split('; ').includes(pair)) tell({ kind: 'cookie', target: pair.split('=')[0] });
      },
    });
    for (const name of ['set', 'delete']) {
      replaceWhileGuarded(scope.CookieStore?.prototype, name, async (_, [cookie]) => {
        tell({ kind: 'cookie', target: cookie?.name ?? cookie });
      });
    }
  }

  function guardLocalStorage() {
    const real = localStorage;
    const { getItem } = Storage.prototype;
    /** What the page has changed under the guard, which it alone sees. @type {Map<string, string | null>} */
    const changes = new Map();
    /** @param {string} key */
    const read = (key) => (changes.has(key) ? changes.get(key) : getItem.call(real, key));
    /** @type {(key: string, value: string | null) => true} */
    function write(key, value) {
      const before = read(key);
      changes.set(key, value);
      // Later, because an item that is removed again at once only tests whether storage works.
      queueMicrotask(() => {
        if (value !== before && read(key) !== getItem.call(real, key)) tell({ kind: 'storage', target: key });
      });
      return true;
    }
    // Items can also be assigned as properties, which no method sees.
    const standIn = new Proxy(real, {
      get: (_, key) => (changes.has(String(key)) ? (read(String(key)) ?? undefined) : Reflect.get(real, key)),
      set: (_, key, value) => write(String(key), `${value}`),
      deleteProperty: (_, key) => write(String(key), null),
    });
    Object.defineProperty(scope, 'localStorage', { get: () => (guarded ? standIn : real), configurable: true });

    const { key } = Storage.prototype;
    /** @type {Record<string, (...args: any[]) => unknown>} */
    const methods = {
      key: (index) => key.call(real, index),
      getItem: (name) => read(`${name}`),
      setItem: (name, value) => void write(`${name}`, `${value}`),
      removeItem: (name) => void write(`${name}`, null),
      clear: () => void [...Object.keys(real), ...changes.keys()].map((name) => write(name, null)),
    };
    for (const [name, method] of Object.entries(methods)) {
      replace(Storage.prototype, name, (self, args, original) =>
        self === standIn || (self === real && guarded) ? method(...args) : original(),
      );
    }
  }

  /** Nothing may open, sound or change outside the tab. */
  function stayInBackground() {
    for (const name of ['alert', 'print', 'focus']) replace(scope, name, () => {});
    for (const name of ['open', 'prompt']) replace(scope, name, () => null);
    replace(scope, 'confirm', () => false);
    for (const name of ['write', 'writeText']) replace(scope.Clipboard?.prototype, name, async () => {});
    replace(Document.prototype, 'execCommand', (_, [command], run) => /^(copy|cut)$/i.test(command) || run());
    replace(Element.prototype, 'requestFullscreen', async () => {});
    replace(Navigator.prototype, 'share', async () => {});
    // What a page saves or sends as it is left would replace the reviewer's own.
    for (const type of ['beforeunload', 'pagehide', 'visibilitychange']) {
      addEventListener(type, (event) => event.stopImmediatePropagation(), true);
    }
    addEventListener('contextmenu', (event) => event.preventDefault());
    scope.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
      if (event.downloadRequest !== null || !/^(https?|about|blob|data):/.test(event.destination.url)) {
        event.preventDefault();
      }
    });

    /** @param {Element} owner a link or a form */
    function opensTab(owner) {
      const target = owner.getAttribute('target') || document.querySelector('base[target]')?.getAttribute('target');
      return !!target && !/^_(self|top|parent)$/.test(target) && !scope.frames[target];
    }
    /** @param {Event} event */
    function cancelNewTab(event) {
      const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
      const owner = event.type === 'submit' ? event.target : link;
      if (owner instanceof Element && opensTab(owner)) event.preventDefault();
    }
    for (const type of ['click', 'submit']) addEventListener(type, cancelNewTab, true);
    replace(HTMLElement.prototype, 'click', (self, _, click) =>
      self instanceof HTMLAnchorElement && opensTab(self) ? undefined : click(),
    );
    replace(HTMLFormElement.prototype, 'submit', (self, _, submit) => (opensTab(self) ? undefined : submit()));

    /** @param {any} media */
    const mute = (media) => Object.assign(media, { muted: true });
    addEventListener('play', (event) => mute(event.target), true);
    replace(HTMLMediaElement.prototype, 'play', (self, _, play) => mute(self) && play());
    replace(AudioNode.prototype, 'connect', (self, [to], connect) =>
      to instanceof AudioDestinationNode && self.context instanceof AudioContext ? to : connect(),
    );
    replace(scope.SpeechSynthesis?.prototype, 'speak', () => {});
  }

  const parts = [guardSockets, guardRequests, guardDatabases, guardFiles];
  if (scope.document) parts.push(stayInBackground, guardCookies, guardLocalStorage);
  for (const part of parts) {
    try {
      part();
    } catch {} // A sandboxed frame has no storage to guard.
  }
  tell({ kind: 'start' });
})();
