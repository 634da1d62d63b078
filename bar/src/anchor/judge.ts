// The reasons for which an element may be taken for a marked one.
import { differences, isSameKind, type Likenesses, TELLS } from './look';
import { linkOf, type Mark, otherKey } from './mark';
import { type Entry, lineage, type Outline, outermost } from './outline';
import { echo, labelHash, share } from './text';
import { LIKENESS, TELLING_LENGTH, WEIGHT } from './weights';

export interface Candidate {
  entry: Entry;
  like: Likenesses;
  score: number;
  /** Whether its text is the marked one; a container's `like.text` can be 1 without. */
  same: boolean;
  /** 1 if it has one of the mark's keys, -1 if it has another value in a key's place. */
  key: number;
  /** The mark's home, if it is in that. */
  record?: Entry;
  /** The hash of its parent's name. */
  parent?: string;
}

/** Tags that say nothing about what an element is for. */
const PLAIN = /^(div|span|p|a|li|i|b)$/;

/** How many of the labels on either side of it are the old ones. */
const sidesOf = ({ like }: Candidate) => like.before + like.after;
const isStyledAlike = ({ like }: Candidate) => like.classes >= LIKENESS.classes;

/** Gives a test of whether there is any reason to think that one of `candidates` is the marked element. */
export function judge(outline: Outline, mark: Mark, homes: Set<Entry>, candidates: Candidate[]) {
  const isAtHome = ({ record }: Candidate) => !mark.home || !!record;
  const count = (test: (one: Candidate) => unknown) =>
    outermost(candidates.filter((one) => isAtHome(one) && test(one)).map(({ entry }) => entry)).length;
  const noTwinMissing = count(({ same }) => same) === mark.twins + 1;
  const soleOfKind = mark.sole && count(({ like }) => isSameKind(like)) === 1;
  const soleOfTag = mark.soleTag && count(({ like }) => like.tag) === 1;
  /** Whether the page still shows the dialog, tab or list that the element was in. */
  const sameView = mark.home ? homes.size > 0 : share(mark.view, (gist) => outline.says(gist)) >= LIKENESS.view;
  const lists = new Set([...homes].map(({ parent }) => parent).filter((parent) => parent && !homes.has(parent)));

  /** It says the same. */
  function bySameWords(one: Candidate): boolean {
    const { like, key, entry } = one;
    if (key < 0 && sidesOf(one) === 0) return false;
    const retagged = like.shape && (sidesOf(one) > 0 || (isStyledAlike(one) && mark.classes.length > 0));
    if (!like.tag && !retagged) return false;
    const telling = mark.text.length >= TELLING_LENGTH;
    if (isAtHome(one)) return sameView || telling;
    // It may have been moved out of its record, but "Sale" on the next card is that card's own.
    const nextDoor = !mark.listed && lineage(entry.parent).some(({ parent }) => lists.has(parent));
    return !!mark.lone && (telling || (sameView && !nextDoor));
  }

  /** It says nearly the same, and nearer than any other did. */
  function bySimilarWords(one: Candidate, text: string): boolean {
    const { like, record, entry } = one;
    const sides = sidesOf(one);
    const edited = like.text > mark.near && echo(mark.text, text) >= LIKENESS.echo;
    // A label and its field say much the same.
    const neighbour = [mark.before, mark.after].includes(labelHash(text));
    if (!like.tag) return edited && !neighbour && like.shape === 1 && isStyledAlike(one) && sides > 0;
    if (edited && (sides > 0 || like.path === 1)) return true;
    if (mark.link && mark.link === linkOf(entry) && like.path === 1) return true;
    if (mark.listed || !text || like.text < Math.max(LIKENESS.reworded, mark.near + LIKENESS.lead)) return false;
    return sides > 0 || (like.text >= LIKENESS.retouched && (isStyledAlike(one) || !!record));
  }

  /** Nothing in its words speaks for it, but it is in the very place, or is the only one that it could be. */
  function byPlace(one: Candidate): boolean {
    const { like, record, entry } = one;
    if (mark.listed || !like.tag) return false;
    const sides = sidesOf(one);
    const blank = mark.text === '';
    const specific = !PLAIN.test(mark.tag) && mark.size < 2;
    const sameParent = one.parent === mark.path[0];
    // A section with none of its contents is another section.
    if (mark.size < 2 || like.text >= LIKENESS.reworded / 2) {
      if (sides === 2 && (isStyledAlike(one) || specific || record || (blank && like.path === 1))) return true;
      if (sameParent && isSameKind(like) && isBetween(outline, mark, entry)) return true;
    }
    if (record && soleOfTag && (specific || sides > 0)) return true;
    if (!soleOfKind || !isSameKind(like) || !(specific || mark.classes.length > 0)) return false;
    return (sides > 0 && sameParent) || !!record || blank;
  }

  return (one: Candidate): boolean => {
    const { like, same, key, entry } = one;
    const text = entry.text;
    if (!same && mark.others.includes(otherKey(text, isAtHome(one)))) return false;
    if (key > 0) return like.tag === 1 || like.text >= LIKENESS.reworded || sidesOf(one) === 2;
    if (key < 0 && (!text || like.text < LIKENESS.retouched)) return false;
    if (!standsOut(mark, like, noTwinMissing)) return false;
    if (same && text) return bySameWords(one);

    const hasItsContents = mark.samples.length > 1 && like.text >= LIKENESS.retouched;
    if (!isAtHome(one) || !(sameView || hasItsContents) || !text !== !mark.text) return false;
    return bySimilarWords(one, text) || byPlace(one);
  };
}

/** Whether its old neighbours are on either side of it, with at most one new label in between. */
function isBetween({ hashes }: Outline, { before, after }: Mark, { start, end }: Entry): boolean {
  return [hashes[start - 1], hashes[start]].includes(before) && [hashes[end + 1], hashes[end + 2]].includes(after);
}

/**
 * Whether it takes after the marked element where that differed from each of its twins. If a twin is missing it may
 * be the marked one, and then another may have slid into its place, so most of the differences must hold.
 */
function standsOut(mark: Mark, like: Likenesses, noTwinMissing: boolean): boolean {
  const unlike = differences(like);
  const weigh = (bits: number) => TELLS.reduce((sum, name, i) => sum + ((bits >> i) & 1) * WEIGHT[name], 0);
  return mark.tells.every((tell) => weigh(tell & ~unlike) > weigh(tell) / (noTwinMissing ? 4 : 2));
}
