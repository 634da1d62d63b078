/**
 * Vue 3, which records files but no lines.
 * @param {VueElement} element
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function vue(element) {
  const MAX_SITES = 24;

  /**
   * Vue inserts a long run of static markup as one string, and marks none of its elements.
   * @type {(node: VueNode, within: VueInstance | null | undefined) => VueInstance | null | undefined}
   */
  function authorOfStaticRun(node, within) {
    if (node.staticCount) {
      for (let at = node.el; at; at = at === node.anchor ? null : at.nextSibling) {
        if (at.contains(element)) return node.ctx ?? within;
      }
    }
    if (node.component) return authorOfStaticRun(node.component.subTree, node.component);
    for (const child of Array.isArray(node.children) ? node.children : []) {
      const author = child && authorOfStaticRun(child, within);
      if (author) return author;
    }
    return undefined;
  }

  /** @type {VueElement | null} */
  let marked = element;
  while (marked && !marked.__vnode) marked = marked.parentElement;
  if (!marked?.__vnode) return undefined;

  // For a slot's content the parent component is the one that shows it; `ctx` is the one that wrote it.
  const { __vnode: node, __vueParentComponent: parent } = marked;
  let instance = marked === element ? (node.ctx ?? parent) : authorOfStaticRun(node, parent);

  /** @type {Site[]} */
  const sites = [];
  for (; instance && sites.length < MAX_SITES; instance = instance.vnode.ctx ?? instance.parent) {
    const { name, __name, __file } = instance.type;
    // A production build with its devtools on keeps only the file's name.
    const file = __file?.includes('/') ? __file : undefined;
    sites.push({ owner: name ?? __name ?? file?.replace(/^.*\/|\.\w+$/g, ''), file });
  }
  return sites;
}
