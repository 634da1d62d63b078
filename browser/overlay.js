// Gives the error that a dev server shows in the page, or '', and whether the page is blank. health.go runs it in our
// isolated world.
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
    return textsIn(root, '.file, #code header h2', '.message-body, #message-content');
  }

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

  /** Its entries are headed ERROR or WARNING, and another title is used for runtime errors. */
  function webpack() {
    /** @type {HTMLIFrameElement | null} */
    const frame = document.querySelector('iframe#webpack-dev-server-client-overlay');
    // biome-ignore lint/performance/useDomNodeTextContent: its line breaks are what part the entries.
    const shown = frame?.contentDocument?.body?.innerText ?? '';
    if (!shown.startsWith('Compiled with problems')) return '';
    const entry = shown.split(/^(?=(?:ERROR|WARNING)\b)/m).find((text) => text.startsWith('ERROR'));
    return entry?.replace(/^ERROR( in)?\s*/, '').replace(/^(\S+) (\d+:\d+)/, '$1:$2') ?? '';
  }

  /** Laying out the text of a larger page would cost too much, and that has more in it than an error. */
  const isSmall = !!document.body && document.body.getElementsByTagName('*').length < 100;
  // biome-ignore lint/performance/useDomNodeTextContent: the text of scripts and of hidden elements is not shown.
  const shown = isSmall ? document.body.innerText.trim() : '';

  /** What PHP, Python, Next and React Router show in place of a page, often with the status 200. */
  const ERROR_TEXT =
    /^(?:(?:Fatal|Parse) error: .+? on line \d+|Traceback \(most recent call last\):.+|Application error: a \w+-side exception.+|Unexpected Application Error!.+)/ms;

  const hasOwnDrawing = (/** @type {Element} */ element) =>
    element.matches('img,svg,canvas,video,iframe,embed,object,input,textarea,select,button') ||
    element.localName.includes('-');

  const error = vite() || next() || webpack() || nextErrorPage() || ERROR_TEXT.exec(shown)?.[0] || '';
  return {
    error: error.slice(0, 20_000),
    blank: isSmall && !shown && ![...document.body.querySelectorAll('*')].some(hasOwnDrawing),
  };
})();
