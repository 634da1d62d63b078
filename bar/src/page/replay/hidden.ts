// Which of the elements that were in sight have been hidden.
import { contentsOf } from '../appearance/pairs';
import { type Reading, readItems } from '../appearance/read';
import type { Item } from '../appearance/snapshot';
import type { Tree } from '../dom/tree';

/** How many of an element's children, and of a hidden one's descendants, are read. */
const MAX_READ = 60;

export interface Hidden {
  was: number;
  element: Element;
}

/** An element counts only if it is still there. One that has left the tree may well have been data. */
export function hiddenSince(tree: Tree, then: Item[], now: Reading, pairs: Map<number, number>): Hidden[] {
  const indexNow = new Map([...pairs].map(([is, was]) => [was, is]));
  const said = contentsOf(then, 'words');
  const read = (element: Element) =>
    readItems(tree, [element, ...[...element.querySelectorAll('*')].slice(0, MAX_READ)]).items;
  return then.flatMap((old, was) => {
    const parent = indexNow.has(was) ? undefined : now.elements[indexNow.get(old.parent) ?? -1];
    const like = parent ? tree.children(parent).filter(({ localName }) => localName === old.tag) : [];
    const isHidden = (one: Element) => getComputedStyle(one).display === 'none';
    if (like.length > MAX_READ || !like.some(isHidden)) return [];
    const [element, twin] = like.filter((one) => {
      const items = read(one);
      return old.key ? items[0]?.key === old.key : !!said[was] && contentsOf(items, 'words')[0] === said[was];
    });
    return element && !twin && isHidden(element) ? { was, element } : [];
  });
}
