// The reasons for which an element may be taken for the pinned one.
import { differences, isSameKind, type Likenesses, TRAITS } from './features';
import { type Fingerprint, linkOf, otherKey } from './fingerprint';
import type { Placing } from './landmarks';
import { ancestry, type Entry, type Outline, outermost, sizeOf } from './outline';
import { rowAround, sizeLimit } from './record';
import { labelHash, share, wordOverlap } from './text';
import { DISTINCTIVE_LENGTH, LIKENESS, WEIGHT } from './weights';

export interface Candidate {
  entry: Entry;
  like: Likenesses;
  score: number;
  /** Whether its text is the pinned one; a container's `like.text` can be 1 without. */
  same: boolean;
  /** 1 if it has one of the fingerprint's keys, -1 if it has another value in a key's place. */
  key: number;
  /** The pinned element's record, if the candidate is in it. */
  record?: Entry;
  /** The hash of its parent's name. */
  parent?: string;
  /** Set if it is where the pinned element was among its landmarks. */
  placing?: Placing;
}

/** Tags that say nothing about what an element is for. */
export const PLAIN = /^(div|span|p|a|li|i|b)$/;

const NEIGHBOURS = (['before', 'after'] as const).map((name) => 1 << TRAITS.indexOf(name));

/** How many of the labels on either side of it are the old ones. */
export const sidesOf = ({ like }: Candidate) => like.before + like.after;
export const isStyledAlike = ({ like }: Candidate) => like.classes >= LIKENESS.classes;
export const hasAllClasses = ({ classes }: Fingerprint, { like }: Candidate) =>
  classes.length > 0 && like.classes === 1;

/** Whether most of the words that were around the element are still on the page. */
export const showsItsView = (outline: Outline, { view }: Fingerprint) =>
  share(view, (gist) => outline.hasGist(gist)) >= LIKENESS.view;

/** Gives a test of whether there is any reason to think that one of `candidates` is the pinned element. */
export function plausibilityTest(
  outline: Outline,
  fingerprint: Fingerprint,
  records: Set<Entry>,
  candidates: Candidate[],
) {
  const isInRecord = ({ record }: Candidate) => !fingerprint.record || !!record;
  const count = (test: (one: Candidate) => unknown) =>
    outermost(candidates.filter((one) => isInRecord(one) && test(one)).map(({ entry }) => entry)).length;
  const twinsLeft = count(({ same }) => same) - 1;
  const isOnlyOfKind = fingerprint.onlyOfKind && count(({ like }) => isSameKind(like)) === 1;
  const isOnlyOfTag = fingerprint.onlyOfTag && count(({ like }) => like.tag) === 1;
  /** Whether the page still shows the dialog, tab or list that the element was in. */
  const sameView = fingerprint.record ? records.size > 0 : showsItsView(outline, fingerprint);
  const lists = new Set([...records].map(({ parent }) => parent).filter((parent) => parent && !records.has(parent)));

  const keepsClasses = (one: Candidate) => fingerprint.classes.length > 0 && isStyledAlike(one);
  /** Whether the pinned element has only moved. In rows, its words may just as well have become another row's value. */
  const hasMoved =
    fingerprint.uniqueText &&
    !fingerprint.record?.row &&
    candidates.some(({ same, like }) => same && like.tag && like.classes === 1);

  /** The candidate has the same text. */
  function bySameWords(one: Candidate): boolean {
    const { like, key, entry } = one;
    if (key < 0 && sidesOf(one) === 0) return false;
    const retagged = like.shape
      ? sidesOf(one) > 0 || keepsClasses(one)
      : sidesOf(one) > 0 && hasAllClasses(fingerprint, one);
    if (!like.tag && !retagged) return false;
    // A main heading's words are its name, however few.
    const isTitle = /^h[12]$/.test(entry.tag) && like.tag === 1 && !!fingerprint.uniqueText && !fingerprint.record?.row;
    const distinctive = fingerprint.text.length >= DISTINCTIVE_LENGTH || isTitle;
    if (isInRecord(one)) return sameView || distinctive;
    // It may have been moved out of its record, but "Sale" on the next card is that card's own.
    const inOtherRecord = !fingerprint.listed && ancestry(entry.parent).some(({ parent }) => lists.has(parent));
    // What was taken for a record may have been a part of the page, which has been rebuilt.
    const rebuilt = () =>
      !!fingerprint.record && !rowAround(entry, fingerprint.record) && showsItsView(outline, fingerprint);
    return !!fingerprint.uniqueText && (distinctive || (sameView ? !inOtherRecord : rebuilt()));
  }

  /** The candidate's text is nearly the same, and nearer than any look-alike's was. */
  function bySimilarWords(one: Candidate, text: string): boolean {
    const { like, record, entry } = one;
    const sides = sidesOf(one);
    const edited = like.text > fingerprint.maxSimilarity && wordOverlap(fingerprint.text, text) >= LIKENESS.wordOverlap;
    // A label and its field say much the same, and so do the steps of a breadcrumb.
    if (!one.same && [fingerprint.before, fingerprint.after].includes(labelHash(text))) return false;
    if (!like.tag) {
      const isMadeAlike = like.shape === 1 && isStyledAlike(one);
      return edited && isMadeAlike && like.text >= LIKENESS.reworded && sides + +keepsClasses(one) > 1;
    }
    if (edited && (sides > 0 || like.path === 1)) return true;
    if (fingerprint.link && fingerprint.link === linkOf(entry) && like.path === 1) return true;
    if (
      fingerprint.listed ||
      !text ||
      like.text < Math.max(LIKENESS.reworded, fingerprint.maxSimilarity + LIKENESS.lead)
    )
      return false;
    if (like.text >= LIKENESS.slightlyEdited) return sides > 0 || isStyledAlike(one) || !!record;
    return sides === 2 || (sides === 1 && (isStyledAlike(one) || like.path === 1));
  }

  /** The candidate's text is no help, but it is in the same place, or is the only element of its kind. */
  function byPlace(one: Candidate): boolean {
    const { like, record, entry } = one;
    if (fingerprint.listed || !like.tag || (hasMoved && !one.same)) return false;
    const sides = sidesOf(one);
    const blank = fingerprint.text === '';
    const specific = !PLAIN.test(fingerprint.tag) && fingerprint.size < 2;
    const sameParent = one.parent === fingerprint.path[0];
    // A section with none of its contents is another section.
    if (fingerprint.size < 2 || like.text >= LIKENESS.reworded / 2) {
      if (sides === 2 && (isStyledAlike(one) || specific || record || (blank && like.path === 1))) return true;
      if (sameParent && isSameKind(like) && isBetween(outline, fingerprint, entry)) return true;
    }
    if (record && isOnlyOfTag && (specific || sides > 0) && sizeOf(entry) <= sizeLimit(fingerprint.size)) return true;
    if (!isOnlyOfKind || !isSameKind(like) || !(specific || fingerprint.classes.length > 0)) return false;
    return (sides > 0 && sameParent) || !!record || blank;
  }

  return (one: Candidate): boolean => {
    const { like, same, key, entry } = one;
    const text = entry.text;
    if (!same && fingerprint.lookAlikes.includes(otherKey(text, isInRecord(one)))) return false;
    if (key > 0) return like.tag === 1 || like.text >= LIKENESS.reworded || sidesOf(one) === 2;
    if (key < 0 && (!text || like.text < LIKENESS.slightlyEdited)) return false;
    if (!standsOut(fingerprint, like, twinsLeft)) return false;
    if (same && text) return bySameWords(one);

    const hasItsContents = fingerprint.samples.length > 1 && like.text >= LIKENESS.slightlyEdited;
    if (!isInRecord(one) || !(sameView || hasItsContents) || !text !== !fingerprint.text) return false;
    return bySimilarWords(one, text) || byPlace(one);
  };
}

/** Whether its old neighbours are on either side of it, with at most one new label in between. */
function isBetween({ hashes }: Outline, { before, after }: Fingerprint, { start, end }: Entry): boolean {
  return [hashes[start - 1], hashes[start]].includes(before) && [hashes[end + 1], hashes[end + 2]].includes(after);
}

/**
 * Whether the candidate matches the pinned element where that differed from each of its twins. If a twin is missing it may
 * be the pinned one, and then another may have slid into its place, so most of the differences must hold.
 */
function standsOut(fingerprint: Fingerprint, like: Likenesses, twinsLeft: number): boolean {
  // A twin that slides into its place gets its neighbour too.
  const isOneNeighbour = (traits: number) => NEIGHBOURS.includes(traits);
  if (twinsLeft < fingerprint.twins && fingerprint.twinDifferences.some(isOneNeighbour)) return false;
  const noTwinMissing = twinsLeft === fingerprint.twins;
  const unlike = differences(like);
  const weigh = (bits: number) => TRAITS.reduce((sum, name, i) => sum + ((bits >> i) & 1) * WEIGHT[name], 0);
  return fingerprint.twinDifferences.every(
    (traits) => weigh(traits & ~unlike) > weigh(traits) / (noTwinMissing ? 4 : 2),
  );
}
