/**
 * Vue 3, which records files but no lines. Each site describes what its component's template wrote.
 * @param {VueElement} element
 * @param {Describe} [describe] left out when only names are wanted
 * @returns {Site[] | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function vue(element, describe) {
  const MAX_SITES = 24;
  const MAX_TREES = 5;
  const MAX_NODES = 50_000;
  const LEAVES_NO_TAG = /^((Base)?Transition|KeepAlive|Suspense|Teleport)$/;

  /** @param {VueNode} node */
  function* staticRun(node) {
    for (let at = node.el; at; at = at === node.anchor ? null : at.nextSibling) yield at;
  }

  /** @type {(node: VueNode) => VueNode[]} */
  function childrenOf({ suspense, children }) {
    if (suspense) return suspense.activeBranch ? [suspense.activeBranch] : [];
    return Array.isArray(children) ? children.filter((child) => child?.type) : [];
  }

  /**
   * Vue inserts a long run of static markup as one string, and marks none of its elements.
   * @type {(node: VueNode, within: VueInstance | null | undefined) => VueInstance | null | undefined}
   */
  function authorOfStaticRun(node, within) {
    if (node.staticCount && staticRun(node).some((at) => at.contains(element))) return node.ctx ?? within;
    if (node.component) return authorOfStaticRun(node.component.subTree, node.component);
    for (const child of childrenOf(node)) {
      const author = authorOfStaticRun(child, within);
      if (author) return author;
    }
    return undefined;
  }

  /** @param {VueInstance} instance */
  const nameOf = ({ type }) => type.name ?? type.__name ?? type.__file?.replace(/^.*\/|\.\w+$/g, '');

  /**
   * The names by which the template of the component `author` may refer to the component `used`.
   * @type {(used: VueInstance, author: VueInstance) => string[]}
   */
  function namesOf(used, { setupState, type, appContext }) {
    const imported = Object.keys(setupState ?? {}).filter(
      (key) => /^[A-Z]/.test(key) && setupState?.[key] === used.type,
    );
    const registered = Object.entries({ ...appContext?.components, ...type.components }).filter(
      ([, it]) => it === used.type,
    );
    return [...imported, ...registered.map(([name]) => name), nameOf(used) ?? ''];
  }

  /**
   * @param {VueNode} node
   * @param {VueInstance} author
   * @param {Describe} describe
   * @returns {Described}
   */
  function describeNode({ type, props, key, component }, author, { cut }) {
    const attrs = Object.entries(props ?? {})
      .filter(([name, value]) => /string|number/.test(typeof value) && !/^(key|ref\w*|value|modelValue)$/.test(name))
      .map(([name, value]) => [
        (component ? name.replaceAll('-', '') : name).toLowerCase(),
        cut(`${value}`, name === 'class' ? 1000 : 100),
      ]);
    return {
      tag: typeof type === 'string' ? type : '#component',
      names: component ? namesOf(component, author) : undefined,
      attrs: Object.fromEntries(attrs),
      branch: typeof key === 'number' && Number.isInteger(key) && Math.abs(key) < MAX_NODES ? key + 1 : undefined,
    };
  }

  /**
   * Describes an element or a component among the others that the same template wrote.
   * @type {(subject: Element | VueInstance, author: VueInstance, describe: Describe) => ElementTree | undefined}
   */
  function treeIn(subject, author, describe) {
    /** @typedef {{ alone: () => Described, text: string, children: Written[], parent?: Written }} Written */
    /** @type {Written[]} */
    const lineage = [];
    let visits = 0;

    /** @type {(parent: Written, made: unknown, alone: () => Described) => Written} */
    function add(parent, made, alone) {
      const written = { alone, text: '', children: [], parent };
      parent.children.push(written);
      if (made === subject && !lineage.length) {
        for (let /** @type {Written | undefined} */ at = written; at; at = at.parent) lineage.unshift(at);
      }
      return written;
    }

    /** @type {(made: Node, parent: Written) => void} */
    function addStatic(made, parent) {
      if (made instanceof Text) parent.text += made.data;
      if (!(made instanceof Element)) return;
      const written = add(parent, made, () => describe.element(made));
      for (const child of made.childNodes) addStatic(child, written);
    }

    /** @type {(node: VueNode, within: VueInstance, parent: Written) => void} */
    function visit(node, within, parent) {
      if (visits++ > MAX_NODES) return;
      const { type, component, children } = node;
      const isOwn = (node.ctx ?? within) === author;
      if (node.staticCount) {
        if (isOwn) for (const made of staticRun(node)) addStatic(made, parent);
        return;
      }
      const isTag = typeof type === 'string' || (component && !LEAVES_NO_TAG.test(nameOf(component) ?? ''));
      const made = component ?? (node === element.__vnode ? element : node.el);
      const inside = isOwn && isTag ? add(parent, made, () => describeNode(node, author, describe)) : parent;
      if (isOwn && typeof children === 'string' && String(type) !== 'Symbol(v-cmt)') inside.text += children;
      // A component with no slot content contains nothing from this template.
      if (component && children) visit(component.subTree, component, inside);
      else for (const child of childrenOf(node)) visit(child, within, inside);
    }

    if (!author.subTree) return undefined;
    visit(author.subTree, author, { alone: () => ({ tag: '#root' }), text: '', children: [] });
    if (!lineage.length || visits > MAX_NODES) return undefined;
    const alone = (/** @type {Written} */ it) => ({ ...it.alone(), text: describe.cut(it.text) });
    return { ...describe.tree(lineage, alone, (it) => it.children), authored: true };
  }

  /** @type {VueElement | null} */
  let marked = element;
  while (marked && !marked.__vnode) marked = marked.parentElement;
  if (!marked?.__vnode) return undefined;

  // For slot content, the parent component displays the content, and `ctx` is the component whose template has it.
  let { __vnode: node, __vueParentComponent: parent } = marked;
  // After an update, a component's root may be marked with the node that uses the component.
  while (node.component) [node, parent] = [node.component.subTree, node.component];
  let instance = marked === element ? (node.ctx ?? parent) : authorOfStaticRun(node, parent);

  /** @type {Site[]} */
  const sites = [];
  /** @type {Element | VueInstance} */
  let subject = element;
  for (let trees = 0; instance && sites.length < MAX_SITES; instance = instance.vnode.ctx ?? instance.parent) {
    // A production build with its devtools on keeps only the file's name.
    const file = instance.type.__file?.includes('/') ? instance.type.__file : undefined;
    const isWanted = describe && file && !file.includes('/node_modules/') && trees++ < MAX_TREES;
    sites.push({ owner: nameOf(instance), file, target: isWanted ? treeIn(subject, instance, describe) : undefined });
    subject = instance;
  }
  return sites;
}
