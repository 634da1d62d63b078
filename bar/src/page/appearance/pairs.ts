// Matches the items of one snapshot with those of another.
import { hash } from '../../anchor/text';
import type { Item } from './snapshot';

/** For each item, a hash of `field` in the item and its descendants. It is empty if they have no text. */
export function contentsOf(items: Item[], field: 'words' | 'gist'): string[] {
  const contents = items.map((item) => item[field]);
  for (let i = items.length - 1; i > 0; i--) {
    const parent = items[i]?.parent ?? -1;
    if (parent >= 0 && contents[i])
      contents[parent] = contents[parent] ? hash(`${contents[parent]}${contents[i]}`) : `${contents[i]}`;
  }
  return contents;
}

/** The words of an item, and of those inside it. */
export function textsIn(items: Item[], index: number): string[] {
  const inside = new Set([index]);
  for (const [at, { parent }] of items.entries()) if (inside.has(parent)) inside.add(at);
  return [...inside].flatMap((at) => items[at]?.words || []);
}

type KeyOf = (item: Item, contents: string) => string | undefined;

const ANYWHERE: KeyOf[] = [
  ({ tag, key }) => key && `${tag} ${key}`,
  ({ tag, classes }, contents) => contents && `${tag} ${classes} ${contents}`,
  ({ tag }, contents) => contents && `${tag} ${contents}`,
];
const AMONG_SIBLINGS: KeyOf[] = [
  ({ tag, classes }, contents) => `${tag} ${classes} ${contents}`,
  ({ tag }, contents) => contents && `${tag} ${contents}`,
  ({ tag, classes, key }) => `${tag} ${classes} ${key}`,
  ({ tag, key }) => `${tag} ${key}`,
];

/** Maps the index of each matched item in `now` to its index in `then`. Both lists start with the same element. */
export function pairUp(then: Item[], now: Item[]): Map<number, number> {
  const pairs = new Map([[0, 0]]);
  const taken = new Set([0]);
  const [said, says] = [contentsOf(then, 'words'), contentsOf(now, 'words')];
  const indexes = (items: Item[]) => items.map((_, i) => i);

  /** Groups items by key, and pairs them in order where a group has the same size in both snapshots. */
  function pairGroups(old: number[], fresh: number[], keyOf: KeyOf, maxSize: number) {
    const before = Map.groupBy(
      old.filter((i) => !taken.has(i)),
      (i) => keyOf(then[i] as Item, said[i] ?? ''),
    );
    const after = Map.groupBy(
      fresh.filter((i) => !pairs.has(i)),
      (i) => keyOf(now[i] as Item, says[i] ?? ''),
    );
    for (const [key, group] of after) {
      const others = before.get(key);
      if (!key || others?.length !== group.length || group.length > maxSize) continue;
      for (const [nth, other] of others.entries()) {
        pairs.set(group[nth] as number, other);
        taken.add(other);
      }
    }
  }

  for (const keyOf of ANYWHERE) pairGroups(indexes(then), indexes(now), keyOf, 1);
  const childrenOf = (items: Item[]) => Map.groupBy(indexes(items), (i) => items[i]?.parent);
  const [had, has] = [childrenOf(then), childrenOf(now)];
  for (const parent of indexes(now)) {
    const [old, fresh] = [pairs.has(parent) && had.get(pairs.get(parent)), has.get(parent)];
    if (old && fresh) for (const keyOf of AMONG_SIBLINGS) pairGroups(old, fresh, keyOf, Infinity);
  }
  return pairs;
}
