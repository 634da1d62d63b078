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
  /** The tags of the element's children, and whether it has more than one child. */
  shape: string;
  /** Its ancestors' names, innermost first. */
  path: string[];
  heading: string;
  /** The labels on either side of it. */
  before: string;
  after: string;
}

export type Likenesses = Record<keyof Features, number>;

/** Attributes that identify an element. A name with digits is not used: it may be a counter, which is a position. */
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

/** Caches the result for each entry, because the search for every pin needs it. */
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
  // Count only the old ancestors, so that a new wrapper does not lower the score.
  path: share(was.path, (name) => now.path.includes(name)),
  heading: +(was.heading === now.heading),
  before: +(was.before === now.before),
  after: +(was.after === now.after),
});

/** Whether two elements have the same tag, classes, shape and ancestors. Their text is ignored. */
export const isSameKind = (like: Likenesses) => like.tag + like.classes + like.shape + like.path === 4;

/**
 * The features that can distinguish an element from a twin (another element with the same text). Stored fingerprints
 * hold these as bits, in this order.
 */
export const TRAITS = ['tag', 'classes', 'attributes', 'shape', 'path', 'heading', 'before', 'after'] as const;

export const differences = (likenesses: Likenesses): number =>
  TRAITS.reduce((bits, name, i) => (likenesses[name] < 1 ? bits | (1 << i) : bits), 0);
