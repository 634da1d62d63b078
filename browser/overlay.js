// Reads the errors that a dev server shows in the page, and whether the page is blank. health.go runs it in our isolated
// world, and describes the result. An error is its file and line, if they are known, followed by its message.
(() => {
  /** @type {(root: ParentNode | null | undefined, ...selectors: string[]) => string} */
  const textsIn = (root, ...selectors) =>
    selectors
      .map((selector) => root?.querySelector(selector)?.textContent?.trim())
      .filter(Boolean)
      .join('\n');

  function vite() {
    const root = document.querySelector('vite-error-overlay')?.shadowRoot;
    // Astro puts its own markup in the same element.
    const file = textsIn(root, '.file, #code header h2');
    const message = textsIn(root, '.message-body, #message-content');
    return message.split('\n', 1)[0]?.includes(file) ? message : `${file}\n${message}`;
  }

  /**
   * Vite's own errors name a plugin or have a stack, and its server-side rendering errors can stay after they are
   * fixed. Angular's errors have no plugin or stack, and Angular removes them when they are fixed.
   */
  const mayBeStale = !!textsIn(document.querySelector('vite-error-overlay')?.shadowRoot, '.plugin', '.stack');

  /** The same dialog shows runtime errors and warnings, under other labels. */
  function next() {
    for (const { shadowRoot: root } of document.querySelectorAll('nextjs-portal')) {
      if (!/^(Build Error|Failed to compile)/.test(textsIn(root, '#nextjs__container_errors_label'))) continue;
      const file = textsIn(root, '.code-frame-link [data-text]').replace(/ \((\d+:\d+)\)$/, ':$1');
      return `${file}\n${textsIn(root, '.code-frame-pre, [data-nextjs-terminal]')}`;
    }
    return '';
  }

  /** A page that is loaded while the build is broken has the error in its data, long before the dialog opens. */
  function nextErrorPage() {
    const { err } = JSON.parse(textsIn(document, 'script#__NEXT_DATA__') || '{}');
    return /getCompilationError|Module(Build|Parse|NotFound)Error/.test(`${err?.name} ${err?.stack}`)
      ? `${err.message}`
      : '';
  }

  /** Also reads Rspack's overlay. Entries start with ERROR or WARNING. Runtime errors have a different title. */
  function webpack() {
    /** @type {HTMLIFrameElement | null} */
    const frame = document.querySelector(
      'iframe#webpack-dev-server-client-overlay, iframe#rspack-dev-server-client-overlay',
    );
    // biome-ignore lint/performance/useDomNodeTextContent: innerText has the line breaks that separate the entries.
    const shown = frame?.contentDocument?.body?.innerText ?? '';
    if (!shown.startsWith('Compiled with problems')) return '';
    const entry = shown.split(/^(?=(?:ERROR|WARNING)\b)/m).find((text) => text.startsWith('ERROR'));
    return entry?.replace(/^ERROR( in)?\s*/, '').replace(/^(\S+) (\d+:\d+)/, '$1:$2') ?? '';
  }

  function rsbuild() {
    const root = document.querySelector('rsbuild-error-overlay')?.shadowRoot;
    return textsIn(root, '.title').startsWith('Runtime') ? '' : textsIn(root, '.content').replace(/^File: /, '');
  }

  /**
   * The exception on Django's debug page, with its location in the template or else in the app's innermost stack frame.
   */
  function django() {
    const message = textsIn(document, '#summary > .exception_value');
    if (!message) return '';
    const [type] = textsIn(document, '#summary > h1').split(/\s/, 1);
    const inTemplate = textsIn(document, '#template > p > code', '#template > p > strong').replace('\n', ':');
    const frames = [...document.querySelectorAll('#traceback .frame.user > code')];
    const frame = frames.findLast((file) => !/(site|dist)-packages|^</.test(file.textContent ?? ''));
    const line = frame?.nextSibling?.textContent?.match(/line (\d+)/)?.[1];
    return `${inTemplate || [frame?.textContent, line].filter(Boolean).join(':')}\n${type}: ${message}`;
  }

  /** Nuxt's error report is either the page itself or, as a data URL, in a frame over the app's own error page. */
  function nuxt() {
    const frame = document.querySelector('nuxt-error-overlay')?.shadowRoot?.querySelector('iframe[src^="data:"]');
    const encoded = frame?.getAttribute('src')?.split(';base64,')[1];
    const html = encoded && new TextDecoder().decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
    const report = html ? new DOMParser().parseFromString(html, 'text/html') : document;
    if (!report.querySelector('#stack-frames')) return '';
    const message = textsIn(report, '#error-message');
    const inApp = report.querySelector('.stack-frame-app');
    const file = textsIn(inApp, '.stack-frame-filepath');
    if (message.includes(file)) return message;
    // For a component, Nuxt gives a line of the compiled code.
    const line = file.endsWith('.vue') ? '' : textsIn(inApp, '.stack-frame-location > span:last-child > code');
    return `${[file, line].filter(Boolean).join(':')}\n${message}`;
  }

  /** Reading the text of a larger page is too slow, and such a page is more than an error message. */
  const isSmall = !!document.body && document.body.getElementsByTagName('*').length < 100;
  // biome-ignore lint/performance/useDomNodeTextContent: the text of scripts and of hidden elements is not shown.
  const shown = isSmall ? document.body.innerText.trim() : '';

  /** What PHP, Python, Next and React Router show in place of a page, often with the status 200. */
  const ERROR_TEXT =
    /^(?:(?:Fatal|Parse) error: .+? on line \d+|Traceback \(most recent call last\):.+|Application error: a \w+-side exception.+|Unexpected Application Error!.+)/ms;

  const hasOwnDrawing = (/** @type {Element} */ element) =>
    element.matches('img,svg,canvas,video,iframe,embed,object,input,textarea,select,button') ||
    element.localName.includes('-');

  const MAX_LENGTH = 20_000;
  const overlay = vite() || next() || webpack() || rsbuild();
  return {
    error: (overlay || nextErrorPage() || ERROR_TEXT.exec(shown)?.[0] || '').slice(0, MAX_LENGTH),
    live: !!overlay && !mayBeStale,
    cause: (django() || nuxt()).slice(0, MAX_LENGTH),
    blank: isSmall && !shown && ![...document.body.querySelectorAll('*')].some(hasOwnDrawing),
  };
})();
