// Gives the compile error that a dev server's overlay shows, or ''. health.go runs it in our isolated world.
(() => {
  /** @type {(root: ParentNode | null | undefined, selector: string) => string} */
  const text = (root, selector) => root?.querySelector(selector)?.textContent?.trim() ?? '';
  const vite = document.querySelector('vite-error-overlay')?.shadowRoot;
  return vite ? [text(vite, '.file'), text(vite, '.message-body')].join('\n') : '';
})();
