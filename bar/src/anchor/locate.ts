// Finds a pinned element again: first by position (successor.ts), and otherwise by attributes, text or neighbours
// (plausibility.ts). The best candidate wins only if no other comes close, because a wrong marker is worse than none.

import { compare, differences, featuresOf, keysOf, TRAITS } from './features';
import { digestOf, type Fingerprint, isTwin } from './fingerprint';
import { findPlace, type Placing } from './landmarks';
import { ancestry, areNested, type Entry, type Outline, sizeOf, subtree } from './outline';
import { type Candidate, GENERIC_TAG, plausibilityTest } from './plausibility';
import { findRecords, rowAround } from './record';
import type { Step } from './stored';
import { hasKeptItsPlace } from './successor';
import { share } from './text';
import { DISTINCTIVE_LENGTH, MARGIN, WEIGHT } from './weights';

export interface Match {
  element: Element;
  /** The row or card that identifies the element. If there is none, this is the element itself. */
  record: Element;
}

/** Whether an element's digest identifies it. A short text does not: every dialog has a "Cancel". */
export const isDistinctive = (fingerprint: Fingerprint) =>
  !!fingerprint.record || fingerprint.text.length >= DISTINCTIVE_LENGTH;

/** The fast path, which reads only the element and its record. The selector must match, and both must be unchanged. */
export function confirmBySelector(root: ParentNode, { selector, fingerprint }: Step): Match | undefined {
  const [element, another] = root.querySelectorAll(selector);
  if (!element || another || !fingerprint?.digest) return undefined;
  const [digest, levels] = fingerprint.digest;
  let record = element;
  for (let i = 0; i < levels; i++) record = record.parentElement ?? record;
  const distinctive = isDistinctive(fingerprint) || keyOf(fingerprint, element) > 0;
  return distinctive && digestOf(element, record) === digest ? { element, record } : undefined;
}

export function locate(outline: Outline, fingerprint: Fingerprint): Match | undefined {
  const records = fingerprint.record ? findRecords(outline, fingerprint.record) : new Set<Entry>();
  const candidates = scoreCandidates(outline, fingerprint, records);
  const isPlausible = plausibilityTest(outline, fingerprint, records, candidates);
  const placed = candidates.filter((one) => hasKeptItsPlace(outline, fingerprint, one, candidates));
  placed.push(...candidates.filter((one) => !placed.includes(one) && isRetagged(one, placed) && isPlausible(one)));
  for (const one of placed) addRecord(fingerprint, one);
  const ranked = (placed.length > 0 ? placed : candidates.filter(isPlausible)).sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best) return undefined;

  // The best candidate does not compete with its own ancestors and descendants: the higher score wins.
  const isRival = (one: Candidate) => best.score - one.score < MARGIN && !areNested(one.entry, best.entry);
  const close = ranked.filter((one) => one === best || isRival(one));
  // Identical elements are distinguished by their order, but only while their number is unchanged.
  const rank = placed.length > 0 ? undefined : fingerprint.rank;
  const [nth, count] = rank ?? [0, 1];
  const group = rank ? close.filter(({ like }) => differences(like) === differences(best.like)) : close;
  const winner = group.length === count ? group[nth] : undefined;
  return winner && { element: winner.entry.element, record: (winner.record ?? winner.entry).element };
}

/**
 * Landmarks count elements by tag. So when a <div> becomes a <button>, a <div> in or around it takes over its position,
 * and only the classes show which is the pinned one.
 */
const isRetagged = ({ entry, like }: Candidate, placed: Candidate[]) =>
  placed.some(
    (one) => GENERIC_TAG.test(one.entry.tag) && like.classes > one.like.classes && areNested(one.entry, entry),
  );

/** A candidate that kept its position counts as in its record, even if the record changed too much to be found. */
function addRecord({ record }: Fingerprint, one: Candidate) {
  if (!record || one.record) return;
  one.score += WEIGHT.record;
  one.record = rowAround(one.entry, record);
}

/** Scores every element that shares a tag, text, key, neighbour or place with the fingerprint. */
function scoreCandidates(outline: Outline, fingerprint: Fingerprint, records: Set<Entry>): Candidate[] {
  const recordOf = new Map<Entry, Entry>();
  const innermostFirst = [...records].sort((a, b) => ancestry(b).length - ancestry(a).length);
  for (const record of innermostFirst) for (const entry of subtree(record)) recordOf.set(entry, record);
  const keyNames = Object.keys(fingerprint.keys);
  const keyFor = ({ element }: Entry) =>
    keyNames.some((name) => element.hasAttribute(name)) ? keyOf(fingerprint, element) : 0;
  const { landmarks } = fingerprint;
  const placed = landmarks ? findPlace(outline, fingerprint, landmarks) : new Map<Entry, Placing>();
  const isCandidate = (entry: Entry) => {
    if (placed.has(entry)) return true;
    if (fingerprint.record && !recordOf.has(entry))
      return (fingerprint.uniqueText && isTwin(fingerprint, entry)) || keyFor(entry) > 0;
    const beside =
      outline.hashes[entry.start] === fingerprint.before || outline.hashes[entry.end + 1] === fingerprint.after;
    return entry.tag === fingerprint.tag || beside || isTwin(fingerprint, entry) || keyFor(entry) > 0;
  };

  return outline.entries.filter(isCandidate).map((entry) => {
    const [sameText, key, record] = [isTwin(fingerprint, entry), keyFor(entry), recordOf.get(entry)];
    const features = featuresOf(entry, outline);
    const like = compare(fingerprint, features);
    if (fingerprint.size > 1) like.text = containerLikeness(outline, fingerprint, entry, like.text);
    let score = Math.max(key, 0) * WEIGHT.key + (record ? WEIGHT.record : 0);
    for (const name of [...TRAITS, 'text'] as const) score += like[name] * WEIGHT[name];
    return { entry, parent: features.path[0], like, sameText, key, record, placing: placed.get(entry), score };
  });
}

function keyOf({ keys }: Fingerprint, element: Element): number {
  const its = keysOf(element);
  const shared = Object.keys(keys).filter((name) => name in its);
  if (shared.some((name) => its[name] === keys[name])) return 1;
  // A different `src` does not count against the candidate: the same <img> may show another picture.
  return shared.some((name) => name !== 'src') ? -1 : 0;
}

/** Compares a container by samples of all its contents, and not only by how its text starts. */
function containerLikeness(outline: Outline, fingerprint: Fingerprint, entry: Entry, ofStart: number): number {
  const inside = outline.hashes.slice(entry.start + 1, entry.end + 1);
  const kept = fingerprint.samples.length > 0 ? share(fingerprint.samples, (label) => inside.includes(label)) : 0;
  const fit = Math.min(sizeOf(entry), fingerprint.size) / Math.max(sizeOf(entry), fingerprint.size);
  return Math.max(ofStart, kept) * Math.sqrt(fit);
}
