// Every card has an "Add to cart" and every row a price. Such an element is known by its home: the record around it.
import { meaningfulClasses } from './names';
import { type Entry, lineage, type Outline, sizeOf } from './outline';
import { echo, labelHash } from './text';
import { KEPT, LIKENESS, MAX_RECORD_SIZE, RECORD_GROWTH, TELLING_LENGTH } from './weights';

export interface Home {
  /** The labels that tell it from the other records, its title first. */
  witnesses: string[];
  /** In labels. */
  size: number;
  /** Hashes of a label just before it and one just after: its neighbours' titles, where it has neighbours. */
  fence: string[];
  /** The most that another record had of the witnesses, and the closest that another's label came to the title. */
  rival: number;
  near: number;
}

/** How far from its old neighbours, in records, one whose name has been edited is looked for. */
const REACH = 10;

export const shapeOf = (entry: Entry) => [...new Set(entry.children.map(({ tag }) => tag))].join();

export const isListItem = ({ element }: Entry) =>
  element.matches('li,tr,article,option,[role=row],[role=listitem],[role=option],[role=treeitem]');

const kindOf = ({ element }: Entry) => meaningfulClasses(element)[0] ?? element.getAttribute('class') ?? '';

/** The entry's siblings that are made the same way, itself among them. */
export function fellowsOf(entry: Entry): Entry[] {
  if (/^t[dh]$/.test(entry.tag)) return [entry];
  const [listed, shape, kind] = [isListItem(entry), shapeOf(entry), kindOf(entry)];
  const alike = (other: Entry) =>
    listed ||
    (shapeOf(other) === shape ? shape !== '' || kindOf(other) === kind : kind !== '' && kindOf(other) === kind);
  return entry.parent?.children.filter((other) => other.tag === entry.tag && alike(other)) ?? [entry];
}

const isWordy = (label: string) => /\p{L}{2}/u.test(label);
const worth = (label: string) => Math.min(label.length, TELLING_LENGTH) * (isWordy(label) ? 1 : 0.5);

/** How much of what the witnesses say is among the labels, from 0 to 1. */
function testimony(witnesses: string[], labels: string[]): number {
  const sum = (some: string[]) => some.reduce((total, label) => total + worth(label), 0);
  const said = labels.map((label) => label.toLowerCase());
  return sum(witnesses.filter((witness) => said.includes(witness.toLowerCase()))) / sum(witnesses);
}

/** The innermost record around an element that is not just a part of every record around that. */
export function homeOf(outline: Outline, entry: Entry): { home: Home; record: Entry; alone: boolean } | undefined {
  let found: ReturnType<typeof homeOf>;
  for (const record of lineage(entry)) {
    const size = sizeOf(record);
    if (size > MAX_RECORD_SIZE) break;
    // A record that is one label, and that the element's own, says nothing more about it.
    if (size === 0 || (size === 1 && sizeOf(entry) === 1)) continue;
    const fellows = fellowsOf(record);
    const alone = fellows.length === 1;
    if (alone && !isListItem(record)) continue;
    const inner = found?.home.witnesses;
    if (inner && !fellows.some((one) => one !== record && testimony(inner, outline.labelsIn(one)) === 1)) continue;
    const home = describeRecord(outline, record, fellows);
    if (home) found = { home, record, alone };
  }
  return found;
}

/** Nothing, if the record cannot be told from its fellows. */
function describeRecord(outline: Outline, record: Entry, fellows: Entry[]): Home | undefined {
  const alone = fellows.length === 1;
  const distinct = (one: Entry) => [...new Set(outline.labelsIn(one))];
  const counts = Map.groupBy(fellows.flatMap(distinct), (label) => label);
  const rarity = (label: string) => (counts.get(label)?.length ?? 0) + (isWordy(label) ? 0 : 0.5);
  const telling = (one: Entry) =>
    distinct(one)
      .filter((label) => alone || rarity(label) < fellows.length)
      .sort((a, b) => rarity(a) - rarity(b));
  const ranked = telling(record);
  const unique = ranked.filter((label) => rarity(label) < 2);
  const witnesses = (unique.some(isWordy) ? unique : ranked).slice(0, KEPT.witnesses);
  const [title] = witnesses;
  if (!title) return undefined;

  // A record that is alone in its list might share anything but its title with the next.
  let [rival, near] = [alone ? testimony(witnesses, witnesses.slice(1)) : 0, 0];
  for (const labels of fellows.filter((one) => one !== record).map(distinct)) {
    rival = Math.max(rival, testimony(witnesses, labels));
    for (const label of labels) near = Math.max(near, echo(title, label));
  }
  if (rival === 1) return undefined;

  const own = outline.labelsIn(record);
  const fence = [-1, 1].map((side) => {
    const neighbour = fellows[fellows.indexOf(record) + side];
    const post = neighbour && telling(neighbour).find((label) => !own.includes(label));
    let beside = side < 0 ? record.start - 1 : record.end;
    while (own.includes(outline.labels[beside] as string)) beside += side;
    return labelHash(post ?? outline.labels[beside]);
  });
  return { witnesses, size: sizeOf(record), fence, rival: roundUp(rival), near: roundUp(near) };
}

export const roundUp = (likeness: number) => Math.ceil(likeness * 100) / 100;

/** The entries that are this record now. A wrapper, or a part that holds all its witnesses, is among them. */
export function findHomes(outline: Outline, { witnesses, size, fence, rival, near }: Home): Set<Entry> {
  const limit = Math.floor(size * RECORD_GROWTH.factor + RECORD_GROWTH.extra);
  const title = witnesses[0] ?? '';
  const [before, after] = [outline.placesOf(fence[0]), outline.placesOf(fence[1])];

  const isHome = (entry: Entry) => {
    const { start, end } = entry;
    if (end === start || end - start > limit) return false;
    const sides =
      +before.some((at) => at < start && start - at <= limit) + +after.some((at) => at >= end && at - end < limit);
    const labels = outline.labelsIn(entry);
    const heard = testimony(witnesses, labels);
    if (heard === 0 && sides === 0) return false;
    if ([...before, ...after].some((at) => at >= start && at < end)) return false;

    const sameList = sides > 0 || (before.length > 0 && after.length > 0);
    if (heard > rival) {
      // One short witness, a status say, may be anyone's.
      const several = witnesses.filter((one) => testimony([one], labels)).length > 1;
      const enough = LIKENESS.editedRecord / (several ? 2 : 1);
      if (heard >= LIKENESS.record || (sides === 2 && labels.length > 1 && heard >= enough)) return true;
      if (sameList && near < 1 && isWordy(title) && testimony([title], labels) > 0) return true;
    }
    const edited = (label: string) => echo(title, label) >= Math.max(LIKENESS.echo, near + LIKENESS.lead);
    return sameList && (heard > 0 || witnesses.length === 1) && labels.some(edited);
  };

  const places = witnesses.flatMap((witness) => outline.placesOf(labelHash(witness)));
  const leads = places.map((at) => outline.owners[at]);
  for (const at of leads.length > 0 ? [] : [before[0] ?? 0, after[0] ?? 0]) {
    leads.push(...outline.owners.slice(Math.max(0, at - REACH * size), at + REACH * size));
  }
  const homes = new Set([...new Set(leads.flatMap(lineage))].filter(isHome));
  // A short list is small enough to pass for one of its records.
  for (const home of homes) {
    const isWhole = isListItem(home) || sizeOf(home) >= Math.max(2, size - 1);
    if (!isWhole || fellowsOf(home).length === 1) continue;
    for (const around of lineage(home.parent)) homes.delete(around);
  }
  return homes;
}
