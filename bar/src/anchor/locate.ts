// Finding a marked element again. An element is a candidate only for a positive reason, and is the answer only if no
// other candidate comes close: no marker is better than a wrong one.
import type { Step } from './anchor';
import { findHomes } from './home';
import { compare, differences, isSameKind, keysOf, type Likenesses, lookOf, TELLS } from './look';
import { homeAround, isTwin, linkOf, type Mark, otherKey, printOf } from './mark';
import { areNested, type Entry, type Outline, outermost, sizeOf } from './outline';
import { echo, share } from './text';
import { LIKENESS, MARGIN, TELLING_LENGTH, WEIGHT } from './weights';

export interface Match {
  element: Element;
  /** The row or card that it is known by, or else the element again. */
  record: Element;
}

interface Candidate {
  entry: Entry;
  /** The hash of its parent's name. */
  parent?: string;
  like: Likenesses;
  /** Whether it has the marked text; `like.text` can be 1 for a container without. */
  same: boolean;
  /** 1 if it has one of the mark's keys, -1 if it has another value in their place. */
  key: number;
  record?: Entry;
  score: number;
}

/** Tags that say nothing about what an element is for. */
const PLAIN = /^(div|span|p|a|li|i|b)$/;

/** The quick way, which reads only the element and its record: the selector still finds it, and both are unchanged. */
export function confirm(root: ParentNode, { selector, mark }: Step): Match | undefined {
  const [element, another] = root.querySelectorAll(selector);
  if (!element || another || !mark?.print) return undefined;
  const [print, levels] = mark.print;
  let record = element;
  for (let i = 0; i < levels; i++) record = record.parentElement ?? record;
  // A short text may be any dialog's "Cancel", and only what is around it can say.
  const telling = mark.home || mark.text.length >= TELLING_LENGTH || keyOf(mark, element) > 0;
  return telling && printOf(element, record) === print ? { element, record } : undefined;
}

export function locate(outline: Outline, mark: Mark): Match | undefined {
  const homes = mark.home ? findHomes(outline, mark.home) : new Set<Entry>();
  const present = (label: string) => outline.hashes.includes(label);
  const sameView = mark.home ? homes.size > 0 : share(mark.view, present) >= LIKENESS.view;
  const all = gather(outline, mark, homes);
  const local = all.filter(({ record }) => record || !mark.home);
  const twinsNow = outermost(local.filter(({ same }) => same).map(({ entry }) => entry)).length;
  const soleNow = local.filter(({ like }) => isSameKind(like)).length === 1;
  const tagsNow = outermost(local.filter(({ like }) => like.tag).map(({ entry }) => entry)).length;

  function isPlausible(candidate: Candidate): boolean {
    const { entry, like, same, key, record } = candidate;
    const atHome = !mark.home || !!record;
    const text = outline.text(entry);
    if (!same && mark.others.includes(otherKey(text, atHome))) return false;
    const sides = like.before + like.after;
    if (key > 0) return like.tag === 1 || like.text >= LIKENESS.reworded || sides === 2;
    if (key < 0 && !(same && sides === 2) && like.text < LIKENESS.retouched) return false;
    if (!standsOut(mark, like, twinsNow === mark.twins + 1)) return false;

    const styled = like.classes >= LIKENESS.classes;
    if (same && text) {
      if (key < 0 && sides === 0) return false;
      if (!like.tag && !(like.shape && (sides > 0 || (styled && mark.classes.length > 0)))) return false;
      if (atHome) return sameView || text.length >= TELLING_LENGTH;
      return !!mark.lone && (sameView || text.length >= TELLING_LENGTH);
    }
    // From here on its words have changed, or it never had any.
    const holdsSamples = mark.samples.length > 1 && like.text >= LIKENESS.retouched;
    if (!atHome || !(sameView || holdsSamples) || !text !== !mark.text) return false;
    const reworded = text !== '' && like.text >= Math.max(LIKENESS.reworded, mark.near + LIKENESS.lead);
    const edited = reworded && echo(mark.text, text) >= LIKENESS.echo;
    if (!like.tag) return like.shape === 1 && styled && reworded && sides > (edited ? 0 : 1);
    if (edited && (sides > 0 || like.path === 1)) return true;
    if (mark.link && mark.link === linkOf(entry) && like.path === 1) return true;
    if (mark.listed) return false;
    if (reworded && (sides > 0 || (like.text >= LIKENESS.retouched && (styled || !!record)))) return true;

    // Nothing in its words speaks for it, so it must be in the very place, or be the only one that it could be.
    const specific = !PLAIN.test(mark.tag) && mark.size < 2;
    const emptied = mark.size > 1 && like.text < LIKENESS.reworded / 2;
    if (sides === 2 && !emptied && (styled || specific || !!record || (!text && like.path === 1))) return true;
    const sameParent = candidate.parent === mark.path[0];
    if (sameParent && !emptied && isSameKind(like) && isBetween(outline, mark, entry)) return true;
    if (record && mark.soleTag && tagsNow === 1 && (specific || sides > 0)) return true;
    const only = mark.sole && soleNow && isSameKind(like) && (specific || mark.classes.length > 0);
    return !!only && ((sides > 0 && sameParent) || !!record || !text);
  }

  const ranked = all.filter(isPlausible).sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best) return undefined;
  // A wrapper and what it wraps are not rivals: the better is the answer.
  const close = ranked.filter(
    (one) => one === best || (best.score - one.score < MARGIN && !areNested(one.entry, best.entry)),
  );
  const [nth, count] = mark.rank ?? [0, 1];
  const group = mark.rank ? close.filter(({ like }) => differences(like) === differences(best.like)) : close;
  const winner = group.length === count ? group[nth] : undefined;
  return winner && { element: winner.entry.element, record: (winner.record ?? winner.entry).element };
}

/** Everything worth a closer look, scored. */
function gather(outline: Outline, mark: Mark, homes: Set<Entry>): Candidate[] {
  const keyed = Object.keys(mark.keys).length > 0;
  return outline.entries.flatMap((entry) => {
    const same = isTwin(outline, mark, entry);
    const key = keyed ? keyOf(mark, entry.element) : 0;
    const record = homeAround(homes, entry);
    const inSlot = outline.hashes[entry.start] === mark.before && outline.hashes[entry.end + 1] === mark.after;
    const akin = (entry.tag === mark.tag || inSlot) && (record || !mark.home);
    if (!(akin || key > 0 || (same && (record || !mark.home || mark.lone)))) return [];

    const look = lookOf(outline, entry);
    const like = compare(mark, look);
    if (mark.size > 1) like.text = containerLikeness(outline, mark, entry, like.text);
    let score = Math.max(key, 0) * WEIGHT.key + (record ? WEIGHT.home : 0);
    for (const name of [...TELLS, 'text'] as const) score += like[name] * WEIGHT[name];
    return { entry, parent: look.path[0], like, same, key, record, score };
  });
}

/** Whether its old neighbours are on either side of it, with at most one new label in between. */
function isBetween({ hashes }: Outline, { before, after }: Mark, { start, end }: Entry): boolean {
  return [hashes[start - 1], hashes[start]].includes(before) && [hashes[end + 1], hashes[end + 2]].includes(after);
}

function keyOf({ keys }: Mark, element: Element): number {
  const its = keysOf(element);
  const shared = Object.keys(keys).filter((name) => name in its);
  if (shared.some((name) => its[name] === keys[name])) return 1;
  // Another picture in the same place is the same <img>.
  return shared.some((name) => name !== 'src') ? -1 : 0;
}

/** A container is known by all that is in it, and not only by how it starts. */
function containerLikeness(outline: Outline, mark: Mark, entry: Entry, ofStart: number): number {
  const inside = outline.hashes.slice(entry.start + 1, entry.end + 1);
  const kept = mark.samples.length > 0 ? share(mark.samples, (label) => inside.includes(label)) : 0;
  const fit = Math.min(sizeOf(entry), mark.size) / Math.max(sizeOf(entry), mark.size);
  return Math.max(ofStart, kept) * Math.sqrt(fit);
}

/**
 * Whether it takes after the marked element where that differed from each of its twins. If a twin is missing it may
 * be the marked one, and then another may have slid into its place, so most of the differences must hold.
 */
function standsOut(mark: Mark, like: Likenesses, noneMissing: boolean): boolean {
  const unlike = differences(like);
  const weigh = (bits: number) => TELLS.reduce((sum, name, i) => sum + ((bits >> i) & 1) * WEIGHT[name], 0);
  return mark.tells.every((tell) => weigh(tell & ~unlike) > (noneMissing ? weigh(tell) / 4 : weigh(tell) / 2));
}
