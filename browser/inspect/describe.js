/**
 * Describes an element with its ancestors, siblings and descendants, for package match. describe.go pastes this into
 * the other scripts, so it must stay a single export with no dependencies.
 */
export const describe = {
  /** @type {(text: string, length?: number) => string} */
  cut(text, length = 200) {
    const line = text
      .slice(0, 20 * length)
      .replace(/\s+/g, ' ')
      .trim();
    return line.length > length ? `${line.slice(0, length).toWellFormed()}…` : line;
  },

  /**
   * One element, without its children and without what was typed into it.
   * @type {(element: Element) => Described}
   */
  element(element) {
    const attributes = [...element.attributes].filter(({ name }) => name !== 'style').slice(0, 30);
    const isTyped = element.matches('textarea, input:not([type=submit],[type=button],[type=radio],[type=checkbox])');
    const texts = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : ''));
    return {
      tag: element.localName,
      attrs: Object.fromEntries(
        attributes
          .filter(({ name }) => !isTyped || name !== 'value')
          .map(({ name, value }) => [name.toLowerCase(), describe.cut(value, name === 'class' ? 1000 : 100)]),
      ),
      text: isTyped ? '' : describe.cut(texts.join('')),
    };
  },

  /** @type {(parent: ParentNode) => Element[]} */
  children: (parent) =>
    [...parent.children].filter(
      ({ localName }) => !/^(script|style|link|meta|base|noscript|template|gloss-bar)$/.test(localName),
    ),

  /**
   * Describes the last node of `lineage` with its descendants, its ancestors and their nearby children. Nearer nodes
   * get more detail.
   * @template T
   * @param {T[]} lineage outermost first
   * @param {(node: T) => Described} alone
   * @param {(node: T) => T[]} childrenOf
   * @returns {ElementTree}
   */
  tree(lineage, alone, childrenOf) {
    const MAX_ANCESTORS = 40;
    const EITHER_SIDE = 25;
    let budget = 1000;

    /** @type {(node: T, levels: number) => Described} */
    function withDescendants(node, levels) {
      const children = childrenOf(node);
      if (children.length && (levels === 0 || children.length > Math.min(budget, 2 * EITHER_SIDE))) {
        return { ...alone(node), partial: true };
      }
      budget -= children.length;
      return { ...alone(node), children: children.map((child) => withDescendants(child, levels - 1)) };
    }

    const [subject, ...ancestors] = /** @type {[T, ...T[]]} */ (lineage.toReversed().slice(0, MAX_ANCESTORS));
    let [inner, root] = [subject, withDescendants(subject, 3)];
    const path = [];
    for (const parent of ancestors) {
      const all = childrenOf(parent);
      const index = all.indexOf(inner);
      if (index < 0) break;
      const reach = budget > 0 ? EITHER_SIDE : 2;
      const near = all.slice(Math.max(0, index - reach), index + reach + 1);
      budget -= near.length;
      const children = near.map((child) => (child === inner ? root : withDescendants(child, 2)));
      path.unshift(near.indexOf(inner));
      [inner, root] = [parent, { ...alone(parent), children, partial: near.length < all.length }];
    }
    return { root, path };
  },

  /**
   * An element within its document or shadow root.
   * @type {(element: Element) => ElementTree}
   */
  inPage(element) {
    /** @type {ParentNode[]} */
    const lineage = [];
    for (let /** @type {ParentNode | null} */ at = element; at; at = at.parentNode) lineage.unshift(at);
    const alone = (/** @type {ParentNode} */ node) =>
      node instanceof Element ? describe.element(node) : { tag: '#root' };
    return describe.tree(lineage, alone, describe.children);
  },
};
