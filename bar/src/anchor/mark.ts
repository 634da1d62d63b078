// What is remembered of an element. Much of it is about the others: only while the element is surely at hand can we
// learn what would be mistaken for it.
import { fellowsOf, findHomes, type Home, homeOf, isListItem, roundUp } from './home';
import { compare, differences, isSameKind, keysOf, type Look, lookOf } from './look';
import { areNested, type Entry, lineage, type Outline, outermost, readElement, sizeOf, subtree } from './outline';
import { gistHash, hash, labelHash, likeness } from './text';
import { KEPT } from './weights';

export interface Mark extends Look {
  /** Its identifying attributes that no other element had. */
  keys: Record<string, string>;
  home?: Home;
  /** How many labels it had, and the hashes of some that were nowhere else. */
  size: number;
  samples: string[];
  /** Hashes of the labels around it. */
  view: string[];
  /** It is an item in a list, where another text in the same place is another item. */
  listed?: boolean;
  /** Nothing else in its home, or its page, was of its kind. */
  sole?: boolean;
  /** Nothing else there had even its tag. */
  soleTag?: boolean;
  /** The hash of where it led, if it was a link or only wrapped one. */
  link?: string;
  /** The closest that the text of another of its kind came to its own. */
  near: number;
  /** Hashes of the texts of those most like it: one that has such a text is not it, reworded. */
  others: string[];
  /** It had no twin, an element with the same text, anywhere. */
  lone?: boolean;
  /** How many it had in its home, or its page, and the ways in which they differed from it. */
  twins: number;
  tells: number[];
  /** Among twins that differed in nothing: which it was, and of how many. */
  rank?: [number, number];
  /** Its `printOf`, and how many levels up its record was. Left out if a twin might have the same. */
  print?: [string, number];
}

const PRINTED_LABELS = 12;
/** In labels: how far outside its home an element's rivals are noted. */
const NEARBY = 100;
const PROSE = /^(p|h[1-6]|button|label|t[dh]|d[td])$/;

/** A hash of what an element and the record around it say. It is cheap, and changes when a node is recycled. */
export function printOf(element: Element, record: Element): string {
  // A new wrapper says the same, but is one deeper.
  let depth = 0;
  for (let first = element.firstElementChild; first; first = first.firstElementChild) depth++;
  const labels = [element.localName + depth];
  readElement(element, labels, PRINTED_LABELS);
  if (record !== element) readElement(record, labels, 2 * PRINTED_LABELS);
  return hash(labels.join());
}

export const isTwin = ({ tag, text }: Look, other: Entry) => other.text === text && (text !== '' || other.tag === tag);

export function linkOf(entry: Entry): string | undefined {
  const link = sizeOf(entry) === 1 && (entry.element.querySelector('a') ?? entry.element.closest('a'));
  return link ? keysOf(link).href : undefined;
}

export const otherKey = (text: string, atHome: boolean) => labelHash(+atHome + text);

export function describe(outline: Outline, element: Element): Mark | undefined {
  const entry = outline.entries.find((one) => one.element === element);
  if (!entry) return undefined;
  const whole = lookOf(entry, outline);
  const look = { ...whole, path: whole.path.slice(0, KEPT.path) };
  const { home, record = entry, alone } = homeOf(outline, entry) ?? {};
  const homes = home ? findHomes(outline, home) : new Set<Entry>();

  const housed = new Set([...homes].flatMap(subtree));
  const isAtHome = (other: Entry) => !home || housed.has(other);
  const mayBeMistaken = (other: Entry) =>
    isTwin(look, other) ||
    (other.tag === entry.tag && (isAtHome(other) || Math.abs(other.start - entry.start) < NEARBY));

  const rivals = outline.entries
    .filter((other) => mayBeMistaken(other) && !areNested(other, entry))
    .map((other) => {
      const its = lookOf(other, outline);
      const like = compare(look, its);
      const distance = Math.abs(other.start - entry.start) / outline.hashes.length;
      const closeness = Object.values(like).reduce((a, b) => a + b) - distance;
      return { other, text: its.text, like, closeness, atHome: isAtHome(other) };
    })
    .sort((a, b) => b.closeness - a.closeness);
  const local = rivals.filter(({ atHome }) => atHome);
  const twins = local.filter(({ text }) => text === look.text);
  const clones = twins.filter(({ like }) => differences(like) === 0);
  const strangers = (atHome: boolean) => {
    const texts = new Set(
      rivals.filter((one) => one.atHome === atHome && one.text !== look.text).map((one) => one.text),
    );
    return [...texts].slice(0, KEPT.others).map((text) => otherKey(text, atHome));
  };
  const order = (one: Entry) => outline.entries.indexOf(one);

  return {
    ...look,
    // Alone in its list, a record cannot show which of its attributes the next one would share.
    keys: uniqueKeys(outline, element, alone),
    home,
    size: sizeOf(entry),
    samples: samplesOf(outline, entry),
    view: viewAround(outline, entry),
    listed: isListed(entry, !!home) || undefined,
    sole: !local.some(({ like }) => isSameKind(like)) || undefined,
    soleTag: !local.some(({ like }) => like.tag) || undefined,
    link: linkOf(entry),
    near: roundUp(
      local.reduce((most, { text }) => (text === look.text ? most : Math.max(most, likeness(text, look.text))), 0),
    ),
    others: [...strangers(true), ...strangers(false)],
    lone: !rivals.some(({ text }) => text === look.text) || undefined,
    twins: outermost(twins.map(({ other }) => other)).length,
    tells: weakest(twins.map(({ like }) => differences(like))),
    rank:
      clones.length > 0
        ? [clones.filter(({ other }) => order(other) < order(entry)).length, clones.length + 1]
        : undefined,
    print:
      twins.length > 0 || !look.text ? undefined : [printOf(element, record.element), lineage(entry).indexOf(record)],
  };
}

function uniqueKeys(outline: Outline, element: Element, pointingOnly = false): Record<string, string> {
  const isUnique = ([name]: [string, string]) => {
    const value = element.getAttribute(name);
    if (pointingOnly && !/^(id|href|src|data-(id|key))$/.test(name)) return false;
    return !outline.entries.some((other) => other.element !== element && other.element.getAttribute(name) === value);
  };
  return Object.fromEntries(Object.entries(keysOf(element)).filter(isUnique));
}

/** Some of a container's labels that are found nowhere else, evenly spread. */
function samplesOf(outline: Outline, { start, end }: Entry): string[] {
  if (end - start < 2) return [];
  const unique = outline.hashes.slice(start + 1, end + 1).filter((one) => outline.placesOf(one).length === 1);
  return unique.filter((_, i) => i % Math.ceil(unique.length / KEPT.samples) === 0);
}

/** The nearest labels in the smallest part of the page that has a few beside the element's own. */
function viewAround(outline: Outline, entry: Entry): string[] {
  const isEnough = (one: Entry) => sizeOf(one) >= sizeOf(entry) + 3 || one.element.matches('dialog,[role$=dialog]');
  const { start = 0, end = outline.labels.length } = lineage(entry.parent).find(isEnough) ?? {};
  const reach = KEPT.samples / 2;
  return [
    ...outline.labels.slice(Math.max(start, entry.start - reach), entry.start),
    ...outline.labels.slice(entry.end, Math.min(end, entry.end + reach)),
  ].map(gistHash);
}

function isListed(entry: Entry, hasHome: boolean): boolean {
  if (sizeOf(entry) !== 1) return false;
  return lineage(entry)
    .filter((one) => sizeOf(one) === 1)
    .some((one) => isListItem(one) || (!hasHome && !PROSE.test(one.tag) && fellowsOf(one).length > 2));
}

/** The sets of differences that are hardest to meet: those with the fewest in them. */
function weakest(masks: number[]): number[] {
  const bits = (mask: number) => mask.toString(2).replaceAll('0', '').length;
  return [...new Set(masks)]
    .filter(Boolean)
    .sort((a, b) => bits(a) - bits(b))
    .slice(0, KEPT.others);
}
