/**
 * Lit, and any other custom element with a shadow root. With `depth`, it returns the function that renders that site
 * instead of the sites.
 * @param {Element} element
 * @param {Describe} [describe] left out when only names are wanted
 * @param {number} [depth]
 * @returns {Site[] | unknown}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function lit(element, describe, depth) {
  const MAX_SITES = 6;

  /** @param {Element} inner */
  const hostOf = (inner) => {
    const root = inner.getRootNode();
    return root instanceof ShadowRoot && root.host.localName.includes('-') ? root.host : undefined;
  };
  if (!hostOf(element)) return undefined;

  /** @type {Site[]} */
  const sites = [];
  for (let /** @type {Element | undefined} */ at = element; at && sites.length < MAX_SITES; at = hostOf(at)) {
    const host = hostOf(at);
    if (sites.length === depth) return host && (Reflect.get(host, 'render') ?? host.constructor);
    const name = host?.constructor.name.replace(/^_/, '');
    const target = depth === undefined ? describe?.inPage(at) : undefined;
    sites.push({ owner: name && name.length > 2 ? name : host?.localName, class: name, target });
  }
  return sites;
}
