// Many elements are repeated: every card has an "Add to cart", and every row has a price. Such an element is identified
// by its record, which is the row, card or list item around it.
import { meaningfulClasses } from './names';
import { ancestry, type Entry, type Outline, sizeOf } from './outline';
import { isEditedName, labelHash, wordOverlap } from './text';
import { DISTINCTIVE_LENGTH, KEPT, LIKENESS, MAX_RECORD_SIZE, RECORD_GROWTH } from './weights';

export interface RecordFingerprint {
  /** The labels that distinguish this record from the others, with its title first. */
  keyLabels: string[];
  /** The number of labels in the record. */
  size: number;
  /** Hashes of a label just before it and one just after: its neighbours' titles, where it has neighbours. */
  neighbours: string[];
  /** The largest share of the key labels that another record had. */
  maxShared: number;
  /** The highest similarity between the title and any label of another record. */
  maxSimilarity: number;
  /** The record was one of several made from the same template, and not just a section of the page. */
  row?: boolean;
}

/** To find a record whose title was edited, search this many records on each side of its old neighbours. */
const SEARCH_RADIUS = 10;

const ADDRESS = /^\S*[a-z]\/\S+$/;

export const shapeOf = (entry: Entry) => [...new Set(entry.children.map(({ tag }) => tag))].join();

export const isListItem = ({ element }: Entry) =>
  element.matches('li,tr,article,option,[role=row],[role=listitem],[role=option],[role=treeitem]');

const kindOf = ({ element }: Entry) => meaningfulClasses(element)[0] ?? element.getAttribute('class') ?? '';

/** Whether two shapes come from the same template, and differ only by one optional part such as a badge. */
function differByOnePart(a: string, b: string): boolean {
  const [fewer = [], more = []] = [a.split(','), b.split(',')].sort((x, y) => x.length - y.length);
  return fewer.length > 2 && more.length === fewer.length + 1 && fewer.every((tag) => more.includes(tag));
}

/** The entry and its siblings that have the same structure. */
export function peersOf(entry: Entry): Entry[] {
  if (/^t[dh]$/.test(entry.tag)) return [entry];
  const [listed, shape, kind] = [isListItem(entry), shapeOf(entry), kindOf(entry)];
  const alike = (other: Entry) =>
    listed ||
    (shapeOf(other) === shape
      ? shape !== '' || kindOf(other) === kind
      : kindOf(other) === kind && (kind !== '' || differByOnePart(shape, shapeOf(other))));
  return entry.parent?.children.filter((other) => other.tag === entry.tag && alike(other)) ?? [entry];
}

/** Whether the entry is one of several from the same template. If so, new text in its place may be different data. */
export function isRow(entry: Entry, peers?: Entry[]): boolean {
  const isAlike = (other: Entry) =>
    kindOf(other) === kindOf(entry) && misfit(other, sizeOf(entry)) <= RECORD_GROWTH.extra;
  return isListItem(entry) || (peers ?? peersOf(entry)).some((other) => other !== entry && isAlike(other));
}

const misfit = (entry: Entry, size: number) => Math.abs(sizeOf(entry) - size);
export const sizeLimit = (size: number) => Math.floor(size * RECORD_GROWTH.factor + RECORD_GROWTH.extra);

/** Finds the row that may be this record or its replacement: the entry or ancestor closest to the record in size. */
export function rowAround(entry: Entry, { size, row }: RecordFingerprint): Entry | undefined {
  const rows = ancestry(entry).filter((one) => sizeOf(one) <= sizeLimit(size) && (row || isRow(one)));
  return rows.sort((a, b) => misfit(a, size) - misfit(b, size))[0];
}

const hasWords = (label: string) => /\p{L}{2}/u.test(label);
const weightOf = (label: string) => Math.min(label.length, DISTINCTIVE_LENGTH) * (hasWords(label) ? 1 : 0.5);

/** How much of the key labels' text is among `labels`, from 0 to 1. */
function matchedShare(keyLabels: string[], labels: string[]): number {
  const sum = (some: string[]) => some.reduce((total, label) => total + weightOf(label), 0);
  const present = labels.map((label) => label.toLowerCase());
  return sum(keyLabels.filter((keyLabel) => present.includes(keyLabel.toLowerCase()))) / sum(keyLabels);
}

/** Whether the row in the record's old position has enough of the record's key labels to be the same record. */
export function resembles({ keyLabels, maxShared, maxSimilarity }: RecordFingerprint, labels: string[]): boolean {
  // Ignore URLs if possible, because a record's image URL may change.
  const readable = keyLabels.filter((key) => !ADDRESS.test(key));
  const keys = readable.length > 1 ? readable : keyLabels;
  // Edited labels count only if the title matches too, because two posts may share most of a sentence.
  const kept = keys.filter((key) => labels.some((label) => isEditedName(key, label, maxSimilarity)));
  return matchedShare(keys, kept[0] === keys[0] ? kept : labels) > Math.max(maxShared, LIKENESS.placedRecord);
}

/** The record that identifies an element: the innermost, unless its key labels recur in an outer record's peer. */
export function recordAround(
  outline: Outline,
  entry: Entry,
): { described: RecordFingerprint; record: Entry; alone: boolean } | undefined {
  let found: ReturnType<typeof recordAround>;
  for (const record of ancestry(entry)) {
    const size = sizeOf(record);
    if (size > MAX_RECORD_SIZE) break;
    // Skip a record whose only label is the element's own, because it adds no information.
    if (size === 0 || (size === 1 && sizeOf(entry) === 1)) continue;
    const peers = peersOf(record);
    const alone = peers.length === 1;
    if (alone && !isListItem(record)) continue;
    const inner = found?.described.keyLabels;
    if (inner && !peers.some((one) => one !== record && matchedShare(inner, outline.labelsIn(one)) === 1)) continue;
    const described = describeRecord(outline, record, peers);
    if (described) found = { described, record, alone };
  }
  return found;
}

/** Returns undefined if the record cannot be distinguished from its peers. */
function describeRecord(outline: Outline, record: Entry, peers: Entry[]): RecordFingerprint | undefined {
  const alone = peers.length === 1;
  const distinct = (one: Entry) => [...new Set(outline.labelsIn(one))];
  const counts = Map.groupBy(peers.flatMap(distinct), (label) => label);
  const rarity = (label: string) => (counts.get(label)?.length ?? 0) + (hasWords(label) ? 0 : 0.5);
  const distinctive = (one: Entry) =>
    distinct(one)
      .filter((label) => alone || rarity(label) < peers.length)
      .sort((a, b) => rarity(a) - rarity(b));
  const ranked = distinctive(record);
  const unique = ranked.filter((label) => rarity(label) < 2);
  const keyLabels = (unique.some(hasWords) ? unique : ranked).slice(0, KEPT.keyLabels);
  const [title] = keyLabels;
  if (!title) return undefined;

  // If the record is alone in its list, assume that a future record may share every label except the title.
  let [maxShared, maxSimilarity] = [alone ? matchedShare(keyLabels, keyLabels.slice(1)) : 0, 0];
  for (const labels of peers.filter((one) => one !== record).map(distinct)) {
    maxShared = Math.max(maxShared, matchedShare(keyLabels, labels));
    for (const label of labels) maxSimilarity = Math.max(maxSimilarity, wordOverlap(title, label));
  }
  if (maxShared === 1) return undefined;

  const own = outline.labelsIn(record);
  const neighbours = [-1, 1].map((side) => {
    const neighbour = peers[peers.indexOf(record) + side];
    const itsTitle = neighbour && distinctive(neighbour).find((label) => !own.includes(label));
    let beside = side < 0 ? record.start - 1 : record.end;
    while (own.includes(outline.labels[beside] as string)) beside += side;
    return labelHash(itsTitle ?? outline.labels[beside]);
  });
  return {
    keyLabels,
    size: sizeOf(record),
    neighbours,
    maxShared: roundUp(maxShared),
    maxSimilarity: roundUp(maxSimilarity),
    row: isRow(record, peers) || undefined,
  };
}

export const roundUp = (likeness: number) => Math.ceil(likeness * 100) / 100;

/** The entries that match this record now. They include wrappers, and inner parts that hold all of its key labels. */
export function findRecords(
  outline: Outline,
  { keyLabels, size, neighbours, maxShared, maxSimilarity }: RecordFingerprint,
): Set<Entry> {
  const limit = sizeLimit(size);
  const title = keyLabels[0] ?? '';
  const [before, after] = [outline.placesOf(neighbours[0]), outline.placesOf(neighbours[1])];

  const isTheRecord = (entry: Entry) => {
    const { start, end } = entry;
    if (end === start || end - start > limit) return false;
    const sides =
      +before.some((at) => at < start && start - at <= limit) + +after.some((at) => at >= end && at - end < limit);
    const labels = outline.labelsIn(entry);
    const matched = matchedShare(keyLabels, labels);
    if (matched === 0 && sides === 0) return false;
    if ([...before, ...after].some((at) => at >= start && at < end)) return false;

    const sameList = sides > 0 || (before.length > 0 && after.length > 0);
    if (matched > maxShared) {
      // A single short key label, such as a status, may belong to any record.
      const several = keyLabels.filter((one) => matchedShare([one], labels)).length > 1;
      const enough = LIKENESS.editedRecord / (several ? 2 : 1);
      if (matched >= LIKENESS.record || (sides === 2 && labels.length > 1 && matched >= enough)) return true;
    }
    const edited = (label: string) =>
      wordOverlap(title, label) >= Math.max(LIKENESS.wordOverlap, maxSimilarity + LIKENESS.lead);
    return sameList && (matched > 0 || keyLabels.length === 1) && labels.some(edited);
  };

  const places = keyLabels.flatMap((keyLabel) => outline.placesOf(labelHash(keyLabel)));
  const starts = places.map((at) => outline.owners[at]);
  for (const at of starts.length > 0 ? [] : [before[0] ?? 0, after[0] ?? 0]) {
    starts.push(...outline.owners.slice(Math.max(0, at - SEARCH_RADIUS * size), at + SEARCH_RADIUS * size));
  }
  const records = new Set([...new Set(starts.flatMap(ancestry))].filter(isTheRecord));
  // A short list can be mistaken for one of its records, so drop ancestors whose size is a worse match.
  for (const record of records) {
    if (peersOf(record).length === 1) continue;
    for (const around of ancestry(record.parent))
      if (misfit(around, size) > misfit(record, size)) records.delete(around);
  }
  return records;
}
