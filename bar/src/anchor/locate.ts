// Finding a marked element again. An element is a candidate only for a positive reason, and is the answer only if no
// other candidate comes close: no marker is better than a wrong one.
import type { Step } from './anchor';
import { findHomes } from './home';
import { type Candidate, judge } from './judge';
import { compare, differences, keysOf, lookOf, TELLS } from './look';
import { isTwin, type Mark, printOf } from './mark';
import { areNested, type Entry, lineage, type Outline, sizeOf, subtree } from './outline';
import { share } from './text';
import { MARGIN, TELLING_LENGTH, WEIGHT } from './weights';

export interface Match {
  element: Element;
  /** The row or card that it is known by, or else the element again. */
  record: Element;
}

/** Whether an element's print says which it is. A short text by itself may be any dialog's "Cancel". */
export const isTelling = (mark: Mark) => !!mark.home || mark.text.length >= TELLING_LENGTH;

/** The quick way, which reads only the element and its record: the selector still finds it, and both are unchanged. */
export function confirm(root: ParentNode, { selector, mark }: Step): Match | undefined {
  const [element, another] = root.querySelectorAll(selector);
  if (!element || another || !mark?.print) return undefined;
  const [print, levels] = mark.print;
  let record = element;
  for (let i = 0; i < levels; i++) record = record.parentElement ?? record;
  const telling = isTelling(mark) || keyOf(mark, element) > 0;
  return telling && printOf(element, record) === print ? { element, record } : undefined;
}

export function locate(outline: Outline, mark: Mark): Match | undefined {
  const homes = mark.home ? findHomes(outline, mark.home) : new Set<Entry>();
  const candidates = gather(outline, mark, homes);
  const isPlausible = judge(outline, mark, homes, candidates);
  const ranked = candidates.filter(isPlausible).sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best) return undefined;

  // A wrapper and what it wraps are not rivals: the better is the answer.
  const isRival = (one: Candidate) => best.score - one.score < MARGIN && !areNested(one.entry, best.entry);
  const close = ranked.filter((one) => one === best || isRival(one));
  // Elements that differ in nothing are told apart by their order, for as long as none has come or gone.
  const [nth, count] = mark.rank ?? [0, 1];
  const group = mark.rank ? close.filter(({ like }) => differences(like) === differences(best.like)) : close;
  const winner = group.length === count ? group[nth] : undefined;
  return winner && { element: winner.entry.element, record: (winner.record ?? winner.entry).element };
}

/** Everything worth a closer look, scored. */
function gather(outline: Outline, mark: Mark, homes: Set<Entry>): Candidate[] {
  const records = new Map<Entry, Entry>();
  const innermostFirst = [...homes].sort((a, b) => lineage(b).length - lineage(a).length);
  for (const home of innermostFirst) for (const entry of subtree(home)) records.set(entry, home);
  const keyNames = Object.keys(mark.keys);
  const keyFor = ({ element }: Entry) =>
    keyNames.some((name) => element.hasAttribute(name)) ? keyOf(mark, element) : 0;
  const isWorthIt = (entry: Entry) => {
    if (mark.home && !records.has(entry)) return (mark.lone && isTwin(mark, entry)) || keyFor(entry) > 0;
    const beside = outline.hashes[entry.start] === mark.before || outline.hashes[entry.end + 1] === mark.after;
    return entry.tag === mark.tag || beside || isTwin(mark, entry) || keyFor(entry) > 0;
  };

  return outline.entries.filter(isWorthIt).map((entry) => {
    const [same, key, record] = [isTwin(mark, entry), keyFor(entry), records.get(entry)];
    const look = lookOf(entry, outline);
    const like = compare(mark, look);
    if (mark.size > 1) like.text = containerLikeness(outline, mark, entry, like.text);
    let score = Math.max(key, 0) * WEIGHT.key + (record ? WEIGHT.home : 0);
    for (const name of [...TELLS, 'text'] as const) score += like[name] * WEIGHT[name];
    return { entry, parent: look.path[0], like, same, key, record, score };
  });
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
