// Distinguishes elements that were restyled from elements that only show different data.
import type { Change } from '../../protocol';
import { contentsOf, pairUp } from './pairs';
import { SIDES } from './properties';
import type { Item } from './snapshot';
import { type Restyle, restyles } from './style-changes';

const MAX_SIDE_EFFECTS = 5;
const MAX_CHANGES = 4;

/** Returns each item's kind. Items that differ only in their data, such as the rows of a list, have the same kind. */
export function kindsOf(items: Item[]): string[] {
  const kinds: string[] = [];
  for (const { parent, tag, key = '' } of items) kinds.push(`${kinds[parent] ?? ''}>${tag}#${key.replace(/\d+/g, '')}`);
  return kinds;
}

const paints = ({ style, words, tag }: Item) =>
  !!words ||
  /^(img|svg|video|canvas|input|textarea|select|button)$/.test(tag) ||
  style['background-color'] !== 'rgba(0, 0, 0, 0)' ||
  SIDES.some((side) => style[`border-${side}`] !== 'none');

/** Scripts often compute positions, and the sizes of spacers and chart bars, from data. */
function mayBeData({ property, from, to }: Change, item: Item): boolean {
  if (SIDES.includes(property) || /^(cursor|transform|translate|rotate)$/.test(property)) return true;
  if (property === 'content') return from.replace(/\d+/g, '') === to.replace(/\d+/g, '');
  if (property === 'background-image') return from.startsWith('url') && to.startsWith('url');
  if (property !== 'width' && property !== 'height') return false;
  return item.tag.startsWith('::') || !paints(item) || (from.endsWith('%') && to.endsWith('%'));
}

/**
 * At most five side effects, covering as many different changes as possible. `counts`
 * says which items of `now` may be listed.
 */
export function sideEffects(
  then: Item[],
  now: Item[],
  counts: (index: number) => boolean,
  restyled = restyles(then, now),
): Restyle[] {
  const pairs = pairUp(then, now);
  const [said, says] = [contentsOf(then, 'gist'), contentsOf(now, 'gist')];
  const [oldKinds, kinds] = [kindsOf(then), kindsOf(now)];
  const all = restyled.flatMap((one) => {
    const changes = one.changes.filter((change) => !mayBeData(change, now[one.now] as Item));
    return changes.length > 0 ? { ...one, changes, summary: JSON.stringify(changes) } : [];
  });
  const alike = Map.groupBy(all, ({ summary }) => summary);

  function isData({ was, now: is, summary }: (typeof all)[number]): boolean {
    const [old, item] = [then[was] as Item, now[is] as Item];
    const changed = Object.keys(item.style).filter((name) => old.style[name] && old.style[name] !== item.style[name]);
    const looksLike = (model: Item) => (other: Item) =>
      changed.every((name) => other.style[name] === model.style[name]);
    const oldLookRemains = now.some((other, i) => kinds[i] === kinds[is] && looksLike(old)(other));
    const newLookWasThere = then.some((other, i) => oldKinds[i] === oldKinds[was] && looksLike(item)(other));
    // Treat this as a data change: row stripes have shifted, or a badge has changed to another known status.
    if (oldLookRemains && newLookWasThere) return true;
    const isShared = !oldLookRemains && (alike.get(summary)?.length ?? 0) > 1;
    return !isShared && showsOtherData(is);
  }

  /** Whether both the text and the classes have changed, on the item or on one of its nearest ancestors. */
  function showsOtherData(index: number, levels = 3): boolean {
    const [item, was] = [now[index], pairs.get(index)];
    if (!item || was === undefined || levels === 0) return false;
    return (
      (said[was] !== says[index] && then[was]?.classes !== item.classes) || showsOtherData(item.parent, levels - 1)
    );
  }

  const real = all.filter((one) => counts(one.now) && !isData(one));
  const groups = [...Map.groupBy(real, ({ summary }) => summary).values()];
  return groups
    .flatMap((group) => group.map((one, turn) => ({ one, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MAX_SIDE_EFFECTS)
    .map(({ one }) => ({ was: one.was, now: one.now, changes: one.changes.slice(0, MAX_CHANGES) }));
}
