// Finds the elements that were visible and are now hidden.
import { textsIn } from '../appearance/pairs';
import { type Reading, readItems } from '../appearance/read';
import type { Item } from '../appearance/snapshot';
import type { Tree } from '../dom/tree';

/** The limit on how many children of an element, and how many descendants of a hidden element, are read. */
const MAX_READ = 200;
const TEXTS_COMPARED = 3;

export interface Hidden {
  was: number;
  element: Element;
}

/** Only elements that are still in the DOM count. A removed element may just mean that the data changed. */
export function hiddenSince(tree: Tree, then: Item[], now: Reading, pairs: Map<number, number>): Hidden[] {
  const indexNow = new Map([...pairs].map(([is, was]) => [was, is]));
  const paired = new Set([...pairs.keys()].map((index) => now.elements[index]));
  const isHidden = (one: Element) => getComputedStyle(one).display === 'none';

  /** Whether `element` may be the old item. It may have extra content that was not visible, such as a closed menu. */
  function couldBe(was: number, element: Element): boolean {
    const { items } = readItems(tree, [element, ...[...element.querySelectorAll('*')].slice(0, MAX_READ)]);
    const { key, classes } = then[was] as Item;
    if (key) return items[0]?.key === key;
    const texts = textsIn(then, was).slice(0, TEXTS_COMPARED);
    if (texts.length === 0) return items[0]?.classes === classes;
    return texts.every((text) => items.some(({ words }) => words === text));
  }

  return then.flatMap((old, was) => {
    const parent = indexNow.has(was) ? undefined : now.elements[indexNow.get(old.parent) ?? -1];
    const like = parent ? tree.children(parent).filter((one) => one.localName === old.tag && !paired.has(one)) : [];
    if (like.length > MAX_READ || !like.some(isHidden)) return [];
    const [element, twin] = like.filter((one) => couldBe(was, one));
    return element && !twin && isHidden(element) ? { was, element } : [];
  });
}
