// Keeps the attributes in which Astro says where an element is written, since its toolbar removes them after load.
// Any other page is watched only until it has been parsed.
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
