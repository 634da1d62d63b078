/**
 * Astro, which reports the line on which the start tag ends. This runs in the bar's isolated world, after
 * astro-watch.js.
 * @param {Element} element
 * @param {Describe} [describe] left out when only names are wanted
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function astro(element, describe) {
  /** @type {WeakMap<Node, Record<string, string | null>> | undefined} */
  const removed = Reflect.get(globalThis, Symbol.for('gloss.astro'));
  const read = (/** @type {string} */ name) => element.getAttribute(name) ?? removed?.get(element)?.[name];
  const file = read('data-astro-source-file');
  if (!file) return undefined;
  const line = Number.parseInt(read('data-astro-source-loc') ?? '', 10) || 0;
  return [{ owner: file.replace(/^.*\/|\.\w+$/g, ''), file, line, target: describe?.inPage(element) }];
}
