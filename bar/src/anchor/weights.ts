// The weights and thresholds for matching an element to a pin. docs/testing.md says how to measure a change.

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
  /** At this similarity, a text in the same position may be a rewording of the pinned text. */
  reworded: 0.4,
  /** At this similarity, a text may be an edit of the pinned text even if the element has moved. */
  slightlyEdited: 0.65,
  /** The similarity given to texts that differ only in digits or case. */
  otherFigures: 0.9,
  /** At this `wordOverlap`, a name may be an edit of the other name. */
  wordOverlap: 0.8,
  /** The margin by which a similarity must exceed that of the closest other text at the time of the pick. */
  lead: 0.1,
  /** At this similarity, two class lists count as the same kind of element, restyled. */
  classes: 0.4,
  /** A record that has this share of the key labels matches wherever it is. */
  record: 0.8,
  /** The share that is enough for a record between the same neighbours. It is halved if several labels match. */
  editedRecord: 0.55,
  /** A row in the same position matches if it has more than this share of the key labels, edited or not. */
  placedRecord: 0.6,
  /** Names in a list that are this alike follow a pattern. */
  pattern: 0.5,
  /** If less than this share of the text around an element remains, the page is showing a different view. */
  view: 0.5,
};

/** A text of this length is unlikely to turn up twice by chance. */
export const DISTINCTIVE_LENGTH = 24;
/** An element with more labels than this is a section of the page, not a record in a list. */
export const MAX_RECORD_SIZE = 40;
/** How much a record may grow, in labels, before it is treated as the list around the record. */
export const RECORD_GROWTH = { factor: 1.5, extra: 2 };

/** The maximum distance, in labels, from an element to its landmarks. */
export const LANDMARK_REACH = 300;
/** The maximum number of ancestors with the element's tag that can be between its landmarks. */
export const MAX_WRAPPERS = 12;

/** Limits on what a fingerprint stores, which keep it to about a kilobyte. */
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
