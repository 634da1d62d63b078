// Describes an element's position without using its own text: for example, the third button after one label and the
// last before another. If the number of buttons between those labels is unchanged, none has been added or removed.
import { type Features, featuresOf } from './features';
import { areNested, type Entry, type Outline } from './outline';
import { KEPT, LANDMARK_REACH, MAX_WRAPPERS } from './weights';

/**
 * The hash of a label that was unique in the page, followed by counts of what was between that label and the element:
 * the labels, and then the elements in each group of `kindsOf`.
 */
type Landmark = [label: string, labels: number, ...elements: number[]];

/** The landmarks before the element and those after it, nearest first. */
export type Landmarks = [before: Landmark[], after: Landmark[]];

/** `exact` if the number of labels on each side is also the same. */
export type Placing = 'exact' | 'near';

type Side = -1 | 1;

/** The label's index, or undefined unless it occurs exactly once. The empty label stands for the page's edge. */
function boundsOf({ hashes, labels }: Outline, label: string, side: Side): number | undefined {
  const first = hashes.indexOf(label);
  if (first === 0) return side < 0 ? -1 : labels.length;
  return first > 0 && !hashes.includes(label, first + 1) ? first - 1 : undefined;
}

const tagBetween = (outline: Outline, tag: string, from: number, to: number) =>
  outline.entries.filter((one) => one.start > from && one.end <= to && one.tag === tag);

/** Three lists of the entries with the element's tag: all, those with its classes, and those with its text. */
const kindsOf = (outline: Outline, { classes, text }: Features, entries: Entry[]) => [
  entries,
  entries.filter((one) => featuresOf(one, outline).classes.join() === classes.join()),
  entries.filter((one) => one.text === text),
];

// An entry's ancestors and descendants count as neither before nor after it.
const entriesBefore = (entries: Entry[], entry: Entry) =>
  entries.slice(0, entries.indexOf(entry)).filter((one) => !areNested(one, entry));
const entriesAfter = (entries: Entry[], entry: Entry) =>
  entries.slice(entries.indexOf(entry) + 1).filter((one) => !areNested(one, entry));

/** Chooses the indexes of some unique labels. The gaps between them grow, so that one edit rarely removes them all. */
function choosePlaces(outline: Outline, first: number, side: Side): number[] {
  const edge = side < 0 ? first + 1 : outline.labels.length - first;
  const reach = Math.min(edge, LANDMARK_REACH);
  const hashAt = (step: number) => outline.hashes[first + side * step + 1];
  // Avoid `placesOf`, which would index every label of a large page.
  const counts = new Map(Array.from({ length: reach + 1 }, (_, step) => [hashAt(step), 0]));
  for (const label of outline.hashes) if (counts.has(label)) counts.set(label, (counts.get(label) ?? 0) + 1);

  const places = [];
  for (let step = 0; step <= reach && places.length < KEPT.landmarks; step++) {
    if (step < edge && counts.get(hashAt(step)) !== 1) continue;
    places.push(first + side * step);
    if (step < edge) step = Math.min(step + 4 ** (places.length - 1), edge) - 1;
  }
  return places;
}

export function landmarksOf(outline: Outline, entry: Entry): Landmarks | undefined {
  const [before, after] = [choosePlaces(outline, entry.start - 1, -1), choosePlaces(outline, entry.end, 1)];
  const [from, to] = [before.at(-1), after.at(-1)];
  if (from === undefined || to === undefined) return undefined;
  const near = tagBetween(outline, entry.tag, from, to);
  const [earlier, later] = [entriesBefore(near, entry), entriesAfter(near, entry)];
  const landmark = (at: number, labels: number, between: Entry[]): Landmark => [
    outline.hashes[at + 1] as string,
    labels,
    ...kindsOf(outline, featuresOf(entry, outline), between).map(({ length }) => length),
  ];
  const toLeft = (at: number) => earlier.filter(({ start }) => start > at);
  const toRight = (at: number) => later.filter(({ end }) => end <= at);
  return [
    before.map((at) => landmark(at, entry.start - at - 1, toLeft(at))),
    after.map((at) => landmark(at, at - entry.end, toRight(at))),
  ];
}

/** The entries in the element's old position, counted from the nearest remaining landmark on each side. */
export function findPlace(outline: Outline, features: Features, landmarks: Landmarks): Map<Entry, Placing> {
  const nearest = (some: Landmark[], side: Side) =>
    some.flatMap(([label, labels, ...elements]) => {
      const at = boundsOf(outline, label, side);
      return at === undefined ? [] : { at, labels, elements };
    })[0];
  const [left, right] = [nearest(landmarks[0], -1), nearest(landmarks[1], 1)];
  const placed = new Map<Entry, Placing>();
  if (!left || !right) return placed;

  const kinds = kindsOf(outline, features, tagBetween(outline, features.tag, left.at, right.at));
  for (const [i, kind] of kinds.entries()) {
    const [before = 0, after = 0] = [left.elements[i], right.elements[i]];
    // The element's ancestors may be in the list too, and each one shifts the element's index by one.
    for (const entry of kind.slice(before, before + MAX_WRAPPERS + 1)) {
      if (entriesBefore(kind, entry).length !== before || entriesAfter(kind, entry).length !== after) continue;
      const exact = entry.start - left.at - 1 === left.labels && right.at - entry.end === right.labels;
      placed.set(entry, exact ? 'exact' : 'near');
    }
  }
  return placed;
}
