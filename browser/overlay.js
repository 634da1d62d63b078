// Gives the compile error that a dev server shows in the page, or ''. health.go runs it in our isolated world.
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

  return (vite() || next() || webpack() || nextErrorPage()).slice(0, 20_000);
})();
