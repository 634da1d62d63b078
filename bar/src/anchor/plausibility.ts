// The second way to find a pinned element, used when no candidate has kept its position: by its identifying attributes,
// its text, or its neighbours.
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
  /** 1 if the candidate has one of the fingerprint's keys, -1 if it has such an attribute with another value, or 0. */
  key: number;
  /** The pinned element's record, if the candidate is in it. */
  record?: Entry;
  /** The hash of its parent's name. */
  parent?: string;
  /** Set if the candidate is in the pinned element's position relative to the landmarks. */
  placing?: Placing;
}

/** Tags that say nothing about what an element is for. */
export const GENERIC_TAG = /^(div|span|p|a|li|i|b)$/;

const NEIGHBOUR_BITS = (['before', 'after'] as const).map((name) => 1 << TRAITS.indexOf(name));

/** How many of the two labels beside the candidate were beside the pinned element. */
const keptNeighbours = ({ like }: Candidate) => like.before + like.after;
export const isStyledAlike = ({ like }: Candidate) => like.classes >= LIKENESS.classes;
export const hasAllClasses = ({ classes }: Fingerprint, { like }: Candidate) =>
  classes.length > 0 && like.classes === 1;

/** Whether most of the text that was around the element is still on the page. */
export const showsSameView = (outline: Outline, { view }: Fingerprint) =>
  share(view, (gist) => outline.hasGist(gist)) >= LIKENESS.view;

/** Returns a test of whether there is a reason to think that one of `candidates` is the pinned element. */
export function plausibilityTest(
  outline: Outline,
  fingerprint: Fingerprint,
  records: Set<Entry>,
  candidates: Candidate[],
) {
  const isInRecord = ({ record }: Candidate) => !fingerprint.record || !!record;
  const count = (test: (one: Candidate) => boolean) =>
    outermost(candidates.filter((one) => isInRecord(one) && test(one)).map(({ entry }) => entry)).length;
  const twinsLeft = count(({ sameText }) => sameText) - 1;
  const isOnlyOfKind = fingerprint.onlyOfKind && count(({ like }) => isSameKind(like)) === 1;
  /** Whether the page still shows the dialog, tab or list that the element was in. */
  const sameView = fingerprint.record ? records.size > 0 : showsSameView(outline, fingerprint);
  const lists = new Set([...records].map(({ parent }) => parent));
  /** Whether the element has only moved. In a list, its text may instead have become another row's value. */
  const hasMoved = fingerprint.uniqueText && !fingerprint.record?.row && candidates.some(({ sameText }) => sameText);

  const keepsClasses = (one: Candidate) => fingerprint.classes.length > 0 && isStyledAlike(one);

  function matchesBySameText(one: Candidate): boolean {
    const { like, entry } = one;
    const mayBeRetagged = like.shape ? keptNeighbours(one) > 0 || keepsClasses(one) : hasAllClasses(fingerprint, one);
    if (!like.tag && !mayBeRetagged) return false;
    // A long text, or a main heading however short, identifies the element even if all around it has changed.
    const distinctive = fingerprint.text.length >= DISTINCTIVE_LENGTH || /^h[12]$/.test(entry.tag);
    if (!fingerprint.record || one.record) return sameView || distinctive;

    // The candidate is outside the element's record.
    if (!fingerprint.uniqueText) return false;
    if (distinctive) return true;
    // The element may have been moved out of its record, but "Sale" on the next card belongs to that card.
    if (sameView) return !!fingerprint.listed || !ancestry(entry.parent).some(({ parent }) => lists.has(parent));
    // The record is gone. It may have been a section of the page that has been rebuilt, rather than a row.
    return !rowAround(entry, fingerprint.record) && showsSameView(outline, fingerprint);
  }

  /** The candidate's text must be closer to the pinned text than that of any look-alike was. */
  function matchesBySimilarText(one: Candidate): boolean {
    const { like, record, entry } = one;
    const { text, maxSimilarity, link } = fingerprint;
    const neighbours = keptNeighbours(one);
    // An old neighbour is not the element, though a label and its field, or two breadcrumbs, have similar text.
    if ([fingerprint.before, fingerprint.after].includes(labelHash(entry.text))) return false;
    const sharesWords = like.text > maxSimilarity && wordOverlap(text, entry.text) >= LIKENESS.wordOverlap;
    if (!like.tag) return sharesWords && isStyledAlike(one) && neighbours + +keepsClasses(one) > 1;
    if (like.path === 1 && (sharesWords || (link && link === linkOf(entry)))) return true;
    // In a list, a similar text is usually another item.
    if (fingerprint.listed || !entry.text) return false;
    if (like.text < Math.max(LIKENESS.reworded, maxSimilarity + LIKENESS.lead)) return false;
    if (like.text >= LIKENESS.slightlyEdited) return neighbours > 0 || isStyledAlike(one) || !!record;
    return neighbours === 2 || (neighbours === 1 && (isStyledAlike(one) || like.path === 1));
  }

  /** The text does not identify the candidate, but it has the same neighbours, or is the only element of its kind. */
  function matchesBySurroundings(one: Candidate): boolean {
    const { like, record, entry } = one;
    if (fingerprint.listed || !like.tag || (hasMoved && !one.sameText)) return false;
    // A container with none of its old contents is another container.
    const isLeaf = fingerprint.size < 2;
    if (isLeaf || like.text >= LIKENESS.reworded / 2) {
      if (keptNeighbours(one) === 2 && (isStyledAlike(one) || record)) return true;
      if (isSameKind(like) && isBetweenNeighbours(outline, fingerprint, entry)) return true;
    }

    const hasSpecificTag = isLeaf && !GENERIC_TAG.test(fingerprint.tag);
    const isOnlyOfTag = record && fingerprint.onlyOfTag && sizeOf(entry) <= sizeLimit(fingerprint.size);
    if (isOnlyOfTag && (hasSpecificTag || keptNeighbours(one) > 0)) return true;
    if (!isOnlyOfKind || !isSameKind(like) || !(hasSpecificTag || fingerprint.classes.length > 0)) return false;
    return (keptNeighbours(one) > 0 && one.parent === fingerprint.path[0]) || !!record || fingerprint.text === '';
  }

  return (one: Candidate): boolean => {
    const { like, sameText, key } = one;
    const { text } = one.entry;
    if (!sameText && fingerprint.lookAlikes.includes(lookAlikeHash(text, isInRecord(one)))) return false;
    if (key > 0) return like.tag === 1 || like.text >= LIKENESS.reworded;
    if (key < 0 && (!text || like.text < LIKENESS.slightlyEdited)) return false;
    if (!differsFromTwins(fingerprint, like, twinsLeft)) return false;
    if (sameText && text) return matchesBySameText(one);

    const keepsContents = fingerprint.samples.length > 1 && like.text >= LIKENESS.slightlyEdited;
    if (!isInRecord(one) || !(sameView || keepsContents) || !text !== !fingerprint.text) return false;
    return matchesBySimilarText(one) || matchesBySurroundings(one);
  };
}

/** Whether the old neighbours are on either side of the entry, with at most one new label in between. */
function isBetweenNeighbours({ hashes }: Outline, { before, after }: Fingerprint, { start, end }: Entry): boolean {
  return [hashes[start - 1], hashes[start]].includes(before) && [hashes[end + 1], hashes[end + 2]].includes(after);
}

/**
 * Whether the candidate matches the pinned element in the traits that set it apart from each of its twins. If a twin is
 * missing, the pinned element may be the one that was removed, so more of those traits must match.
 */
function differsFromTwins(fingerprint: Fingerprint, like: Likenesses, twinsLeft: number): boolean {
  // If a twin is missing, one matching neighbour is not enough: a twin that moves into the gap gets that neighbour.
  const isOneNeighbour = (traits: number) => NEIGHBOUR_BITS.includes(traits);
  if (twinsLeft < fingerprint.twins && fingerprint.twinDifferences.some(isOneNeighbour)) return false;
  const noTwinMissing = twinsLeft === fingerprint.twins;
  const unlike = differences(like);
  const weigh = (bits: number) => TRAITS.reduce((sum, name, i) => sum + ((bits >> i) & 1) * WEIGHT[name], 0);
  return fingerprint.twinDifferences.every(
    (traits) => weigh(traits & ~unlike) > weigh(traits) / (noTwinMissing ? 4 : 2),
  );
}
