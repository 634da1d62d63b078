/**
 * Preact, which attaches nothing to an element. Its virtual node is found by searching from the render container.
 * @param {Element} element
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function preact(element) {
  const MAX_SITES = 24;

  /** @type {(node: PreactNode | null | undefined) => PreactNode[] | undefined} */
  function pathFrom(node) {
    if (!node) return undefined;
    if (typeof node.type === 'string' && node.__e === element) return [node];
    for (const child of node.__k ?? []) {
      const below = pathFrom(child);
      if (below) return [...below, node];
    }
    return undefined;
  }

  /**
   * The nodes passed to a component as props. Preact copies a node that is shown twice, but the copies share props.
   * @type {(component: PreactNode) => PreactNode[]}
   */
  const given = ({ props }) =>
    /** @type {PreactNode[]} */ (Object.values(props ?? {}).flat(3)).filter((it) => it?.props);

  /** @type {PreactNode[] | undefined} */
  let path;
  for (let /** @type {Node | null} */ at = element; at && !path; at = at.parentNode)
    path = pathFrom(Reflect.get(at, '__k'));
  if (!path?.some((node) => node.__source)) return undefined;

  const originals = path.flatMap(given);
  /** @type {Site[]} */
  const sites = [];
  for (let start = 0, node = path[0]; node && sites.length < MAX_SITES; node = path[start]) {
    const { props } = node;
    const source = node.__source ?? originals.find((it) => it.props === props)?.__source;
    // The owner is the nearest component that did not receive this node, or an ancestor of it, as a prop.
    const inner = path.map((it) => it.props);
    const from = start;
    start = path.findIndex(
      (it, i) =>
        i > from &&
        typeof it.type === 'function' &&
        !given(it).some((child) => inner.slice(from, i).includes(child.props)),
    );
    const type = path[start]?.type;
    sites.push({
      tag: element.localName,
      owner: typeof type === 'function' ? (type.displayName ?? type.name) : undefined,
      file: source?.fileName,
      line: source?.lineNumber,
      column: source?.columnNumber,
    });
  }
  return sites;
}
