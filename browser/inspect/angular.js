/**
 * Angular, whose development build knows each component's class and file.
 * @param {Element} element
 * @param {Describe} [describe] left out when only names are wanted
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function angular(element, describe) {
  const MAX_SITES = 8;

  /** @type {AngularTools | undefined} */
  const ng = Reflect.get(globalThis, 'ng');
  if (typeof ng?.getOwningComponent !== 'function') return undefined;
  const ownerOf = ng.getOwningComponent;

  /** @type {(subject: Element, host: Element, describe: Describe) => ElementTree} */
  function treeIn(subject, host, describe) {
    const owner = ownerOf(subject);
    /**
     * Skips elements that other components insert between this template's elements.
     * @type {(parent: Element) => Element[]}
     */
    const childrenOf = (parent) =>
      describe.children(parent).flatMap((it) => (ownerOf(it) === owner ? it : childrenOf(it)));
    const lineage = [];
    for (let /** @type {Element | null} */ at = subject; at && at !== host; at = at.parentElement) {
      if (ownerOf(at) === owner) lineage.unshift(at);
    }
    return { ...describe.tree([host, ...lineage], describe.element, childrenOf), authored: true };
  }

  /** @type {Site[]} */
  const sites = [];
  for (let subject = element, owner = ownerOf(subject); owner && sites.length < MAX_SITES; owner = ownerOf(subject)) {
    const { className, filePath } = owner.constructor.ɵcmp?.debugInfo ?? {};
    const host = ng.getHostElement(owner);
    const target = describe && filePath ? treeIn(subject, host, describe) : undefined;
    sites.push({
      owner: className ?? owner.constructor.name.replace(/^_/, ''),
      class: className,
      file: filePath,
      target,
    });
    subject = host;
  }
  return sites;
}
