// How some elements looked at one time. Later releases must read stored snapshots, so only add properties and keys.
import type { Box } from '../../protocol';

/** Computed values by property. One that is absent or empty is not known, and is never compared. */
export type Style = Record<string, string>;

/** An element, or its ::before or ::after. In a snapshot, parents come first. */
export interface Item {
  /** The index of the item around it, or -1. */
  parent: number;
  tag: string;
  /** Its id or test id, if a person wrote it. */
  key?: string;
  /** Hashes of its classes and state attributes, of its own text, and of that text without numbers. */
  classes: string;
  words: string;
  gist: string;
  /** A letter for each of hover, focus within and visible focus that it has. */
  state: string;
  /** Some rule for one of those states applies to it, or to an element around it. */
  hasStateStyle?: boolean;
  box: Box;
  style: Style;
}

/** Whether a hover style is likely. A very large element is always under the pointer, so it rarely has one. */
export const isHoverable = ({ box }: Item) => box.width * box.height < 400_000;

/** Leaves in each style only what differs from the parent's. */
export const pack = (items: Item[]): Item[] =>
  items.map((item) => {
    const outer = items[item.parent]?.style ?? {};
    return {
      ...item,
      style: Object.fromEntries(Object.entries(item.style).filter(([name, is]) => outer[name] !== is)),
    };
  });

export function unpack(packed: Item[]): Item[] {
  const items: Item[] = [];
  for (const item of packed) items.push({ ...item, style: { ...items[item.parent]?.style, ...item.style } });
  return items;
}

/** As many of the first items as fit in `bytes` of JSON. */
export function fitted(items: Item[], bytes: number): Item[] {
  const encoder = new TextEncoder();
  let left = bytes;
  return items.filter((item) => {
    left -= encoder.encode(JSON.stringify(item)).length + 1;
    return left >= 0;
  });
}
