// The data stored to recognise a picked element. Much of it describes similar elements, because the pick is the only
// time when we know the right element and can record how it differs from them.

import { compare, differences, type Features, featuresOf, isSameKind, keysOf } from './features';
import { type Landmarks, landmarksOf } from './landmarks';
import { ancestry, areNested, type Entry, type Outline, outermost, readElement, sizeOf, subtree } from './outline';
import { findRecords, isListItem, peersOf, type RecordFingerprint, recordAround, roundUp } from './record';
import { gistHash, hash, labelHash, likeness } from './text';
import { KEPT } from './weights';

export interface Fingerprint extends Features {
  /** Its identifying attributes that no other element had. */
  keys: Record<string, string>;
  record?: RecordFingerprint;
  /** How many labels the element had. `samples` has the hashes of some of them that were unique in the page. */
  size: number;
  samples: string[];
  /** Hashes of the labels around it. */
  view: string[];
  landmarks?: Landmarks;
  /** The element is a list item, so a different text in the same position means a different item. */
  listed?: boolean;
  /** No other element in its record (or in the page, if it has no record) was of the same kind. See `isSameKind`. */
  onlyOfKind?: boolean;
  /** No other element in that record or page had the same tag. */
  onlyOfTag?: boolean;
  /** The hash of the link's `href`, if the element was a link or only wrapped a link. */
  link?: string;
  /** The highest similarity between the element's text and the different text of a look-alike. */
  maxSimilarity: number;
  /** Hashes of the closest look-alikes' texts. A candidate with one of these texts is not the pinned element. */
  lookAlikes: string[];
  /** No element anywhere had the same text. */
  uniqueText?: boolean;
  /**
   * How many twins (elements with the same text) were in the element's record or page. `twinDifferences` says how they
   * differed from the element, as bits of `TRAITS`.
   */
  twins: number;
  twinDifferences: number[];
  /** If there were identical twins: the element's index among them, and their number including the element. */
  rank?: [number, number];
  /** The element's `digestOf`, and how many levels up its record was. Omitted if a twin might have the same digest. */
  digest?: [string, number];
}

const DIGEST_LABELS = 12;
/** The distance, in labels, within which look-alikes outside the element's record are recorded. */
const NEARBY = 100;
const PROSE = /^(p|h[1-6]|button|label|t[dh]|d[td])$/;

/** A hash of the text of an element and its record. It is cheap, and changes when a node is reused for other data. */
export function digestOf(element: Element, record: Element): string {
  // Include the depth, because a new wrapper has the same text but is one level deeper.
  let depth = 0;
  for (let first = element.firstElementChild; first; first = first.firstElementChild) depth++;
  const labels = [element.localName + depth];
  readElement(element, labels, DIGEST_LABELS);
  if (record !== element) readElement(record, labels, 2 * DIGEST_LABELS);
  return hash(labels.join());
}

export const isTwin = ({ tag, text }: Features, other: Entry) =>
  other.text === text && (text !== '' || other.tag === tag);

export function linkOf(entry: Entry): string | undefined {
  const link = sizeOf(entry) === 1 && (entry.element.querySelector('a') ?? entry.element.closest('a'));
  return link ? keysOf(link).href : undefined;
}

/** How a text is stored in `lookAlikes`. */
export const lookAlikeHash = (text: string, inRecord: boolean) => labelHash(+inRecord + text);

export function fingerprintOf(outline: Outline, element: Element): Fingerprint | undefined {
  const entry = outline.entries.find((one) => one.element === element);
  if (!entry) return undefined;
  const whole = featuresOf(entry, outline);
  const features = { ...whole, path: whole.path.slice(0, KEPT.path) };
  const { described, record = entry, alone } = recordAround(outline, entry) ?? {};
  const records = described ? findRecords(outline, described) : new Set<Entry>();

  const inRecords = new Set([...records].flatMap(subtree));
  const isInRecord = (other: Entry) => !described || inRecords.has(other);
  const mayBeMistaken = (other: Entry) =>
    isTwin(features, other) ||
    (other.tag === entry.tag && (isInRecord(other) || Math.abs(other.start - entry.start) < NEARBY));

  const rivals = outline.entries
    .filter((other) => mayBeMistaken(other) && !areNested(other, entry))
    .map((other) => {
      const its = featuresOf(other, outline);
      const like = compare(features, its);
      const distance = Math.abs(other.start - entry.start) / outline.hashes.length;
      const closeness = Object.values(like).reduce((a, b) => a + b) - distance;
      return { other, text: its.text, like, closeness, inRecord: isInRecord(other) };
    })
    .sort((a, b) => b.closeness - a.closeness);
  const local = rivals.filter(({ inRecord }) => inRecord);
  const twins = local.filter(({ text }) => text === features.text);
  const clones = twins.filter(({ like }) => differences(like) === 0);
  const otherTexts = (inRecord: boolean) => {
    const texts = new Set(
      rivals.filter((one) => one.inRecord === inRecord && one.text !== features.text).map((one) => one.text),
    );
    return [...texts].slice(0, KEPT.others).map((text) => lookAlikeHash(text, inRecord));
  };
  const order = (one: Entry) => outline.entries.indexOf(one);

  return {
    ...features,
    // If the record is alone in its list, we cannot tell which attributes other records would share with it.
    keys: uniqueKeys(outline, element, alone),
    record: described,
    size: sizeOf(entry),
    samples: samplesOf(outline, entry),
    view: viewAround(outline, entry),
    landmarks: landmarksOf(outline, entry),
    listed: isListed(entry, !!described) || undefined,
    onlyOfKind: !local.some(({ like }) => isSameKind(like)) || undefined,
    onlyOfTag: !local.some(({ like }) => like.tag) || undefined,
    link: linkOf(entry),
    maxSimilarity: roundUp(
      local.reduce(
        (most, { text }) => (text === features.text ? most : Math.max(most, likeness(text, features.text))),
        0,
      ),
    ),
    lookAlikes: [...otherTexts(true), ...otherTexts(false)],
    uniqueText: !rivals.some(({ text }) => text === features.text) || undefined,
    twins: outermost(twins.map(({ other }) => other)).length,
    twinDifferences: weakest(twins.map(({ like }) => differences(like))),
    rank:
      clones.length > 0
        ? [clones.filter(({ other }) => order(other) < order(entry)).length, clones.length + 1]
        : undefined,
    digest:
      twins.length > 0 || !features.text
        ? undefined
        : [digestOf(element, record.element), ancestry(entry).indexOf(record)],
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

/** An evenly spaced sample of the container's labels that are unique in the page. */
function samplesOf(outline: Outline, { start, end }: Entry): string[] {
  if (end - start < 2) return [];
  const unique = outline.hashes.slice(start + 1, end + 1).filter((one) => outline.placesOf(one).length === 1);
  return unique.filter((_, i) => i % Math.ceil(unique.length / KEPT.samples) === 0);
}

/** Hashes of the labels nearest to the element, within its nearest ancestor that has a few other labels. */
function viewAround(outline: Outline, entry: Entry): string[] {
  const isEnough = (one: Entry) => sizeOf(one) >= sizeOf(entry) + 3 || one.element.matches('dialog,[role$=dialog]');
  const { start = 0, end = outline.labels.length } = ancestry(entry.parent).find(isEnough) ?? {};
  const reach = KEPT.samples / 2;
  return [
    ...outline.labels.slice(Math.max(start, entry.start - reach), entry.start),
    ...outline.labels.slice(entry.end, Math.min(end, entry.end + reach)),
  ].map(gistHash);
}

function isListed(entry: Entry, hasRecord: boolean): boolean {
  if (sizeOf(entry) !== 1) return false;
  return ancestry(entry)
    .filter((one) => sizeOf(one) === 1)
    .some((one) => isListItem(one) || (!hasRecord && !PROSE.test(one.tag) && peersOf(one).length > 2));
}

/** Keeps the masks with the fewest bits set. Those are for the twins that are hardest to tell from the element. */
function weakest(masks: number[]): number[] {
  const bits = (mask: number) => mask.toString(2).replaceAll('0', '').length;
  return [...new Set(masks)]
    .filter(Boolean)
    .sort((a, b) => bits(a) - bits(b))
    .slice(0, KEPT.others);
}
