// Every number that decides whether an element is a pin's own. docs/testing.md says how to measure a change.

/** What each likeness adds to a candidate's score. */
export const WEIGHT = {
  key: 4,
  text: 4,
  record: 3,
  tag: 1.5,
  classes: 1.5,
  attributes: 1,
  shape: 1,
  path: 1.5,
  heading: 1,
  before: 1,
  after: 1,
};

/** How far the best candidate must be ahead of the next. */
export const MARGIN = 0.9;

/** Likenesses run from 0 to 1. */
export const LIKENESS = {
  /** Texts this alike may be one text reworded, if it is where it was. */
  reworded: 0.4,
  /** Texts this alike may be one text, even if the element has moved. */
  slightlyEdited: 0.65,
  /** What texts count as that differ only in their figures or case. */
  otherFigures: 0.9,
  /** A name with this `wordOverlap` may be one name, edited. */
  wordOverlap: 0.8,
  /** How much more alike than the closest other text was, when the element was picked. */
  lead: 0.1,
  /** Class lists this alike are one kind of thing, restyled. */
  classes: 0.4,
  /** A record with this much of its key labels is the same record anywhere. */
  record: 0.8,
  /** Between the same neighbours this much is enough, or half of it if several labels match. */
  editedRecord: 0.55,
  /** In the same place a row with more than this of its key labels, edited or not, is the same record. */
  placedRecord: 0.6,
  /** Names in a list that are this alike follow a pattern. */
  pattern: 0.5,
  /** With less than this of the words that were around an element, the page is showing something else. */
  view: 0.5,
};

/** A text of this length is unlikely to turn up twice by chance. */
export const DISTINCTIVE_LENGTH = 24;
/** In labels: anything bigger is a part of the page, not a record in a list. */
export const MAX_RECORD_SIZE = 40;
/** How much a record may grow, in labels, and not be taken for the list around it. */
export const RECORD_GROWTH = { factor: 1.5, extra: 2 };

/** In labels: how far from an element its landmarks may be. */
export const LANDMARK_REACH = 300;
/** How many elements of its own tag may be around it, between its landmarks. */
export const MAX_WRAPPERS = 12;

/** How much of each thing a fingerprint keeps, which holds it to about a kilobyte. */
export const KEPT = {
  text: 80,
  classes: 10,
  attributes: 6,
  path: 6,
  keyLabels: 4,
  samples: 6,
  others: 8,
  landmarks: 4,
};
