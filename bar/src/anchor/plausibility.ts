// Decides whether a candidate may be the pinned element, from its identifying attributes, its text or its neighbours.
import { differences, isSameKind, type Likenesses, TRAITS } from './features';
import { type Fingerprint, linkOf, lookAlikeHash } from './fingerprint';
import type { Placing } from './landmarks';
import { ancestry, type Entry, type Outline, outermost, sizeOf } from './outline';
import { rowAround, sizeLimit } from './record';
import { labelHash, share, wordOverlap } from './text';
import { DISTINCTIVE_LENGTH, LIKENESS, WEIGHT } from './weights';

export interface Candidate {
  entry: Entry;
  like: Likenesses;
  score: number;
  /** Whether it has exactly the pinned element's text. A container's `like.text` can be 1 without that. */
  sameText: boolean;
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
export const GENERIC_TAG = /^(div|span|p|a|li|i|b)$/;

const NEIGHBOUR_BITS = (['before', 'after'] as const).map((name) => 1 << TRAITS.indexOf(name));

/** How many of the two labels beside the candidate were beside the pinned element. */
export const keptNeighbours = ({ like }: Candidate) => like.before + like.after;
export const isStyledAlike = ({ like }: Candidate) => like.classes >= LIKENESS.classes;
export const hasAllClasses = ({ classes }: Fingerprint, { like }: Candidate) =>
  classes.length > 0 && like.classes === 1;

/** Whether most of the words that were around the element are still on the page. */
export const showsSameView = (outline: Outline, { view }: Fingerprint) =>
  share(view, (gist) => outline.hasGist(gist)) >= LIKENESS.view;

/** Returns a test of whether there is any reason to think that one of `candidates` is the pinned element. */
export function plausibilityTest(
  outline: Outline,
  fingerprint: Fingerprint,
  records: Set<Entry>,
  candidates: Candidate[],
) {
  const isInRecord = ({ record }: Candidate) => !fingerprint.record || !!record;
  const count = (test: (one: Candidate) => unknown) =>
    outermost(candidates.filter((one) => isInRecord(one) && test(one)).map(({ entry }) => entry)).length;
  const twinsLeft = count(({ sameText }) => sameText) - 1;
  const isOnlyOfKind = fingerprint.onlyOfKind && count(({ like }) => isSameKind(like)) === 1;
  const isOnlyOfTag = fingerprint.onlyOfTag && count(({ like }) => like.tag) === 1;
  /** Whether the page still shows the dialog, tab or list that the element was in. */
  const sameView = fingerprint.record ? records.size > 0 : showsSameView(outline, fingerprint);
  const lists = new Set([...records].map(({ parent }) => parent).filter((parent) => parent && !records.has(parent)));

  const keepsClasses = (one: Candidate) => fingerprint.classes.length > 0 && isStyledAlike(one);
  /** Whether the element has only moved. In a list, its text may instead have become another row's value. */
  const hasMoved =
    fingerprint.uniqueText &&
    !fingerprint.record?.row &&
    candidates.some(({ sameText, like }) => sameText && like.tag && like.classes === 1);

  function matchesBySameText(one: Candidate): boolean {
    const { like, key, entry } = one;
    if (key < 0 && keptNeighbours(one) === 0) return false;
    const mayBeRetagged = like.shape
      ? keptNeighbours(one) > 0 || keepsClasses(one)
      : keptNeighbours(one) > 0 && hasAllClasses(fingerprint, one);
    if (!like.tag && !mayBeRetagged) return false;
    // A long text, or a main heading however short, identifies the element even if all around it has changed.
    const isTitle = /^h[12]$/.test(entry.tag) && like.tag === 1 && !!fingerprint.uniqueText && !fingerprint.record?.row;
    const distinctive = fingerprint.text.length >= DISTINCTIVE_LENGTH || isTitle;
    if (isInRecord(one)) return sameView || distinctive;
    // The element may have been moved out of its record, but "Sale" on the next card belongs to that card.
    const inOtherRecord = !fingerprint.listed && ancestry(entry.parent).some(({ parent }) => lists.has(parent));
    // A record that is gone may have been a section of the page that has been rebuilt, rather than a row.
    const rebuilt = () =>
      !!fingerprint.record && !rowAround(entry, fingerprint.record) && showsSameView(outline, fingerprint);
    return !!fingerprint.uniqueText && (distinctive || (sameView ? !inOtherRecord : rebuilt()));
  }

  /** The candidate's text must be closer to the pinned text than that of any look-alike was. */
  function matchesBySimilarText(one: Candidate, text: string): boolean {
    const { like, record, entry } = one;
    const neighbours = keptNeighbours(one);
    const edited = like.text > fingerprint.maxSimilarity && wordOverlap(fingerprint.text, text) >= LIKENESS.wordOverlap;
    // An old neighbour is not the element, though a label and its field, or two breadcrumbs, have similar text.
    if (!one.sameText && [fingerprint.before, fingerprint.after].includes(labelHash(text))) return false;
    if (!like.tag) {
      const isMadeAlike = like.shape === 1 && isStyledAlike(one);
      return edited && isMadeAlike && like.text >= LIKENESS.reworded && neighbours + +keepsClasses(one) > 1;
    }
    if (edited && (neighbours > 0 || like.path === 1)) return true;
    if (fingerprint.link && fingerprint.link === linkOf(entry) && like.path === 1) return true;
    if (
      fingerprint.listed ||
      !text ||
      like.text < Math.max(LIKENESS.reworded, fingerprint.maxSimilarity + LIKENESS.lead)
    )
      return false;
    if (like.text >= LIKENESS.slightlyEdited) return neighbours > 0 || isStyledAlike(one) || !!record;
    return neighbours === 2 || (neighbours === 1 && (isStyledAlike(one) || like.path === 1));
  }

  /** The text does not identify the candidate, but it has the same neighbours, or is the only element of its kind. */
  function matchesBySurroundings(one: Candidate): boolean {
    const { like, record, entry } = one;
    if (fingerprint.listed || !like.tag || (hasMoved && !one.sameText)) return false;
    const neighbours = keptNeighbours(one);
    const blank = fingerprint.text === '';
    const hasSpecificTag = !GENERIC_TAG.test(fingerprint.tag) && fingerprint.size < 2;
    const sameParent = one.parent === fingerprint.path[0];
    // A container with none of its old contents is another container.
    if (fingerprint.size < 2 || like.text >= LIKENESS.reworded / 2) {
      if (neighbours === 2 && (isStyledAlike(one) || hasSpecificTag || record || (blank && like.path === 1)))
        return true;
      if (sameParent && isSameKind(like) && isBetweenNeighbours(outline, fingerprint, entry)) return true;
    }
    if (record && isOnlyOfTag && (hasSpecificTag || neighbours > 0) && sizeOf(entry) <= sizeLimit(fingerprint.size))
      return true;
    if (!isOnlyOfKind || !isSameKind(like) || !(hasSpecificTag || fingerprint.classes.length > 0)) return false;
    return (neighbours > 0 && sameParent) || !!record || blank;
  }

  return (one: Candidate): boolean => {
    const { like, sameText, key, entry } = one;
    const text = entry.text;
    if (!sameText && fingerprint.lookAlikes.includes(lookAlikeHash(text, isInRecord(one)))) return false;
    if (key > 0) return like.tag === 1 || like.text >= LIKENESS.reworded || keptNeighbours(one) === 2;
    if (key < 0 && (!text || like.text < LIKENESS.slightlyEdited)) return false;
    if (!differsFromTwins(fingerprint, like, twinsLeft)) return false;
    if (sameText && text) return matchesBySameText(one);

    const keepsContents = fingerprint.samples.length > 1 && like.text >= LIKENESS.slightlyEdited;
    if (!isInRecord(one) || !(sameView || keepsContents) || !text !== !fingerprint.text) return false;
    return matchesBySimilarText(one, text) || matchesBySurroundings(one);
  };
}

/** Whether its old neighbours are on either side of it, with at most one new label in between. */
function isBetweenNeighbours({ hashes }: Outline, { before, after }: Fingerprint, { start, end }: Entry): boolean {
  return [hashes[start - 1], hashes[start]].includes(before) && [hashes[end + 1], hashes[end + 2]].includes(after);
}

/**
 * Whether the candidate matches the pinned element in the traits that set it apart from each of its twins. If a twin is
 * missing, the pinned element may be the one that was removed, so more of those traits must match.
 */
function differsFromTwins(fingerprint: Fingerprint, like: Likenesses, twinsLeft: number): boolean {
  // One neighbour is not enough then, because a twin that moves up into the gap gets that neighbour.
  const isOneNeighbour = (traits: number) => NEIGHBOUR_BITS.includes(traits);
  if (twinsLeft < fingerprint.twins && fingerprint.twinDifferences.some(isOneNeighbour)) return false;
  const noTwinMissing = twinsLeft === fingerprint.twins;
  const unlike = differences(like);
  const weigh = (bits: number) => TRAITS.reduce((sum, name, i) => sum + ((bits >> i) & 1) * WEIGHT[name], 0);
  return fingerprint.twinDifferences.every(
    (traits) => weigh(traits & ~unlike) > weigh(traits) / (noTwinMissing ? 4 : 2),
  );
}
