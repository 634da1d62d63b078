// How a pinned element differs from when it was picked.
import type { Change } from '../../protocol';
import type { Point } from '../dom/box';
import { pairUp } from './pairs';
import { OF_SIZE } from './properties';
import { type Item, unpack } from './snapshot';
import { becameUnknown, isHeightRounding, type Restyle, restyles } from './style-changes';

const MAX_CHANGES = 6;
const SHOWN_WORDS = 14;
/** Smaller differences are treated as rounding errors. */
const NOTICED_PX = 1;

/** The gaps along one axis: to the sibling on each side and, if the element comes first, to the parent's edges. */
export interface Gaps {
  before?: number;
  after?: number;
  /** The gap from the parent's start to the element, the siblings' total length, and the gap to the parent's end. */
  edges?: [start: number, taken: number, end: number];
}

/** What a pin stores. Later releases must be able to read it, so only add keys. */
export interface Appearance {
  text: string;
  /** Compressed with `pack`. The pinned element comes first. */
  items: Item[];
  /** Absent if the pin is on an area of the element, or on the page itself. */
  size?: { width: number; height: number };
  /** Horizontal and vertical. Absent for an element out of the flow. */
  spacing?: [Gaps, Gaps];
  /** The pointer's position on the element, as fractions of its box. */
  pointer?: Point;
  /** Part of the element was not visible. */
  cut?: boolean;
}

const differs = (a?: number, b?: number) => a !== undefined && b !== undefined && Math.abs(a - b) >= NOTICED_PX;

/** Truncates long texts around their first difference. It keeps words whole, as half a secret would not be masked. */
function textChange(from: string, to: string): Change {
  const [old = [], fresh = []] = [from, to].map((text) => text.split(' '));
  const differing = old.findIndex((word, i) => word !== fresh[i]);
  const first = differing < 0 ? old.length : differing;
  const start = first < SHOWN_WORDS - 2 ? 0 : first - 4;
  const end = start + SHOWN_WORDS;
  const excerpt = (words: string[]) =>
    `${start > 0 ? '…' : ''}${words.slice(start, end).join(' ')}${words.length > end ? '…' : ''}`;
  return { property: 'text', from: excerpt(old), to: excerpt(fresh) };
}

/** `changes` lists what differs. `unknown` lists each property that became unknown on the element or inside it. */
export function pinChanges(then: Appearance, now: Appearance): { changes: Change[]; unknown: Change[] } {
  const [oldItems, items] = [unpack(then.items), unpack(now.items)];
  const pairs = pairUp(oldItems, items);
  return {
    changes: knownChanges(then, now, restyles(oldItems, items, pairs)),
    unknown: onePerProperty(becameUnknown(oldItems, items, pairs)),
  };
}

function knownChanges(then: Appearance, now: Appearance, found: Restyle[]): Change[] {
  const isSize = ({ property }: Change) => property === 'width' || property === 'height';
  const own = found.find((one) => one.now === 0)?.changes ?? [];
  const inner = found.filter((one) => one.now > 0).flatMap(({ changes }) => changes);
  const styles = [...own, ...inner.filter((change) => !isSize(change) || !own.some(isSize))];

  const recased = styles.some(({ property }) => property === 'text-transform');
  const reworded = recased ? then.text.toLowerCase() !== now.text.toLowerCase() : then.text !== now.text;
  const changes = [...(reworded ? [textChange(then.text, now.text)] : []), ...styles];

  if (!changes.some(({ property }) => OF_SIZE.test(property))) {
    for (const property of ['width', 'height'] as const) {
      const [from = 0, to = 0] = [then.size?.[property], now.size?.[property]];
      if (!differs(then.size?.[property], now.size?.[property])) continue;
      if (property === 'height' && isHeightRounding(from - to)) continue;
      changes.push({ property, from: `${Math.round(from)}px`, to: `${Math.round(to)}px` });
    }
  }
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()].slice(0, MAX_CHANGES);
}

function onePerProperty(found: Restyle[]): Change[] {
  const changes = found.flatMap((one) => one.changes);
  return [...new Map(changes.map((change) => [change.property, change])).values()];
}

function hasMovedAlong(then: Gaps, now: Gaps): boolean {
  if (differs(then.before, now.before) || differs(then.after, now.after)) return true;
  if (!then.edges || !now.edges) return false;
  const [[start, taken, end], [newStart, newTaken, newEnd]] = [then.edges, now.edges];
  if (!differs(start, newStart)) return false;
  // An element that is end-aligned or centred shifts when a sibling grows.
  const staysAligned = !differs(end, newEnd) || !differs(start - end, newStart - newEnd);
  return !(differs(taken, newTaken) && staysAligned);
}

/** Whether the distance to its neighbours has changed. Shifting together with them is not a move. */
export const hasMoved = ({ spacing: then }: Appearance, { spacing: now }: Appearance): boolean =>
  !!then && !!now && (hasMovedAlong(then[0], now[0]) || hasMovedAlong(then[1], now[1]));
