// Saves the attributes in which Astro records an element's source location, because its toolbar removes them after
// load. On a page that does not use Astro, the observer stops once the page is parsed.
(() => {
  /** @type {WeakMap<Node, Record<string, string | null>>} */
  const removed = new WeakMap();
  let isAstro = false;
  Reflect.set(globalThis, Symbol.for('gloss.astro'), removed);
  const observer = new MutationObserver((changes) => {
    isAstro = true;
    for (const { target, attributeName, oldValue } of changes) {
      if (oldValue) removed.set(target, { ...removed.get(target), [`${attributeName}`]: oldValue });
    }
  });
  const attributeFilter = ['data-astro-source-file', 'data-astro-source-loc'];
  observer.observe(document, { subtree: true, attributeOldValue: true, attributeFilter });
  const stopUnlessAstro = () => isAstro || document.querySelector('[data-astro-source-file]') || observer.disconnect();
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', stopUnlessAstro);
  else stopUnlessAstro();
})();
