/**
 * Svelte 5.
 * @param {SvelteElement} element
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function svelte(element) {
  const MAX_SITES = 24;
  const MAX_BLOCKS = 500;

  const meta = element.__svelte_meta;
  if (!meta) return undefined;

  const locations = [meta.loc];
  let block = meta.parent;
  for (let seen = 0; block && seen < MAX_BLOCKS && locations.length < MAX_SITES; block = block.parent, seen++) {
    if (block.type === 'component' && block.file !== locations.at(-1)?.file) locations.push(block);
  }

  // File names are relative to the dev server's directory, which only the ids of Vite's style elements reveal.
  const ids = [...document.querySelectorAll('style[data-vite-dev-id]')].map(
    (style) => style.getAttribute('data-vite-dev-id')?.split('?')[0] ?? '',
  );
  const served = performance.getEntriesByType('resource').map(({ name }) => URL.parse(name)?.pathname ?? '');
  const paths = [...locations.map(({ file }) => `/${file}`), ...(served.includes(`/${meta.loc.file}`) ? served : [])];
  const roots = paths.flatMap((path) => ids.filter((id) => id.endsWith(path)).map((id) => id.slice(0, -path.length)));
  // A path as short as /app.css may fit more than one id.
  const root = roots[0] && roots.every((other) => other === roots[0]) ? `${roots[0]}/` : '';

  return locations.map(({ file, line, column }) => ({
    owner: file.replace(/^.*\/|\.\w+$/g, ''),
    tag: element.localName,
    file: file.startsWith('/') ? file : root + file,
    line,
    column: column + 1,
  }));
}
