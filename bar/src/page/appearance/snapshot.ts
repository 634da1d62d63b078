// How some elements looked at one time. Later releases must read stored snapshots, so only add properties and keys.
import type { Box } from '../../protocol';

/** Computed values by property. An absent or empty value is unknown, and is never compared. */
export type Style = Record<string, string>;

/** An element, or its ::before or ::after. In a snapshot, parents come first. */
export interface Item {
  /** The index of the parent item, or -1. */
  parent: number;
  tag: string;
  /** The element's id or test id, unless that is generated. */
  key?: string;
  /** Hashes of its classes and state attributes, of its own text, and of that text without numbers. */
  classes: string;
  words: string;
  gist: string;
  /** The element's current states, one letter each for hover, focus within and visible focus. */
  state: string;
  /** A CSS rule for one of those states applies to the element or to an ancestor. */
  hasStateStyle?: boolean;
  box: Box;
  style: Style;
}

/** Whether a hover style is likely. A very large element is always under the pointer, so it rarely has one. */
export const isHoverable = ({ box }: Item) => box.width * box.height < 400_000;

/** Compresses a snapshot: each style keeps only the values that differ from its parent's. */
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
