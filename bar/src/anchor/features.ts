// The features of one element, and how alike two sets of them are.

import { isGenerated, isState, meaningfulClasses, TEST_IDS } from './names';
import type { Entry, Outline } from './outline';
import { shapeOf } from './record';
import { hash, likeness, overlap, share } from './text';
import { KEPT } from './weights';

/** All but `tag` and `text` are hashes. */
export interface Features {
  tag: string;
  text: string;
  classes: string[];
  attributes: string[];
  /** The tags of its children, and whether it has several. */
  shape: string;
  /** Its ancestors' names, innermost first. */
  path: string[];
  heading: string;
  /** The labels on either side of it. */
  before: string;
  after: string;
}

export type Likenesses = Record<keyof Features, number>;

/** Attributes that say which one an element is. Those that hold a name may hold a counter, which says only where. */
const NAMING = [...TEST_IDS, 'id', 'name', 'for'];
const POINTING = ['href', 'src', 'data-id', 'data-key'];
const DESCRIBING = ['type', 'role', 'aria-label', 'alt', 'placeholder', 'title', 'data-slot'];

/** The element's identifying attributes, as hashes by name. */
export function keysOf(element: Element): Record<string, string> {
  const keys: Record<string, string> = {};
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? '';
    const usable = NAMING.includes(name)
      ? !/\d/.test(value) && !isGenerated(value) && !isState(value)
      : POINTING.includes(name) && !/^(#|\d{1,2}|javascript:.*)$/.test(value);
    if (value && usable) keys[name] = hash(value);
  }
  return keys;
}

function nameOf({ element, tag }: Entry): string {
  const id = element.getAttribute('id');
  return id && !isGenerated(id) ? `#${id}` : `${tag}.${meaningfulClasses(element)[0] ?? ''}`;
}

/** Keeps each entry's answer, since every pin asks again. */
function memoized<T>(work: (entry: Entry, outline: Outline) => T): typeof work {
  const answers = new WeakMap<Entry, T>();
  return (entry, outline) => {
    if (!answers.has(entry)) answers.set(entry, work(entry, outline));
    return answers.get(entry) as T;
  };
}

/** The names of an entry and its ancestors. */
const pathOf = memoized((entry, outline): string[] => [
  ...new Set([hash(nameOf(entry)), ...(entry.parent ? pathOf(entry.parent, outline) : [])]),
]);

export const featuresOf = memoized((entry, outline): Features => {
  const { element, tag, start, end, parent } = entry;
  return {
    tag,
    text: entry.text,
    classes: [...element.classList]
      .filter((name) => !isState(name))
      .slice(0, KEPT.classes)
      .map(hash),
    attributes: element
      .getAttributeNames()
      .filter((name) => NAMING.includes(name) || POINTING.includes(name) || DESCRIBING.includes(name))
      .slice(0, KEPT.attributes)
      .map((name) => hash(name + element.getAttribute(name))),
    shape: hash(shapeOf(entry) + (entry.children.length > 1)),
    path: parent ? pathOf(parent, outline) : [],
    heading: hash(entry.heading),
    before: outline.hashes[start] as string,
    after: outline.hashes[end + 1] as string,
  };
});

export const compare = (was: Features, now: Features): Likenesses => ({
  tag: +(was.tag === now.tag),
  text: likeness(was.text, now.text),
  classes: overlap(was.classes, now.classes),
  attributes: overlap(was.attributes, now.attributes),
  shape: +(was.shape === now.shape),
  // A new wrapper costs nothing.
  path: share(was.path, (name) => now.path.includes(name)),
  heading: +(was.heading === now.heading),
  before: +(was.before === now.before),
  after: +(was.after === now.after),
});

/** Whether it is made and placed like the other, whatever it says. */
export const isSameKind = (like: Likenesses) => like.tag + like.classes + like.shape + like.path === 4;

/** What may tell an element from a twin, one with the same text. Stored fingerprints hold these as bits, in this order. */
export const TRAITS = ['tag', 'classes', 'attributes', 'shape', 'path', 'heading', 'before', 'after'] as const;

export const differences = (likenesses: Likenesses): number =>
  TRAITS.reduce((bits, name, i) => (likenesses[name] < 1 ? bits | (1 << i) : bits), 0);
