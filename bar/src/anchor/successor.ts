// The first way to find a pinned element: by its position among its landmarks. What is in that position now may be a
// replacement, such as a row of the next page or the heading of another tab, and these rules reject those.
import { type Fingerprint, lookAlikeHash } from './fingerprint';
import { ancestry, areNested, type Entry, type Outline, outermost, sizeOf } from './outline';
import { type Candidate, GENERIC_TAG, hasAllClasses, isStyledAlike, showsSameView } from './plausibility';
import { isListItem, isRow, resembles, rowAround } from './record';
import { isEditedName, likeness } from './text';
import { DISTINCTIVE_LENGTH, LIKENESS } from './weights';

/** Whether `one` is where the pinned element was, and nothing shows that it is a replacement. */
export const hasKeptItsPlace = (outline: Outline, fingerprint: Fingerprint, one: Candidate, all: Candidate[]) =>
  !!one.placing &&
  !hasMovedAway(fingerprint, one, all) &&
  couldBeEdited(fingerprint, one) &&
  hasSameContext(outline, fingerprint, one);

const hasLongText = ({ text }: Fingerprint) => text.length >= DISTINCTIVE_LENGTH;

/** Whether the pinned element seems to be elsewhere: another element has its key, or an extra element has its text. */
function hasMovedAway(fingerprint: Fingerprint, { entry, sameText, key }: Candidate, all: Candidate[]): boolean {
  if (key > 0) return false;
  const others = all.filter((other) => !areNested(other.entry, entry));
  if (others.some((other) => other.key > 0)) return true;
  const twins = others.filter((other) => other.sameText).map((twin) => twin.entry);
  return !sameText && outermost(twins).length > fingerprint.twins;
}

/** Whether an edit may have turned the pinned element into the candidate. */
function couldBeEdited(fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, sameText, key, record, placing } = one;
  const { text, size, maxSimilarity } = fingerprint;
  const isMadeAlike = isStyledAlike(one) || !GENERIC_TAG.test(entry.tag);
  if (sameText) return !!text || isMadeAlike || like.shape === 1;
  // If the text became an icon and all the classes match, do not mistake the element for an existing icon.
  const becameIcon = !entry.text && hasAllClasses(fingerprint, one);
  const isLookAlike = fingerprint.lookAlikes.includes(lookAlikeHash(entry.text, !fingerprint.record || !!record));
  if (isLookAlike && !becameIcon) return false;

  const similarity = Math.max(like.text, likeness(text, entry.text));
  // If this text is all that a row has, a different text means a different row.
  const isWholeRow = ancestry(entry).some((row) => sizeOf(row) === 1 && isRow(row));
  if (fingerprint.listed && /[\p{L}\p{N}]/u.test(text) && isWholeRow) {
    const isSlightlyEdited = similarity >= LIKENESS.slightlyEdited && similarity > maxSimilarity;
    return (hasLongText(fingerprint) && isSlightlyEdited) || isEditedName(text, entry.text, maxSimilarity);
  }
  if (similarity >= LIKENESS.reworded) return true;
  // A container with none of its old contents is another container.
  if (size > 1 && similarity < LIKENESS.reworded / 2) return false;

  // The text does not identify it, so require the other features to match.
  return key >= 0 && isMadeAlike && (placing === 'exact' || !!record);
}

/** Whether a label is a number that identifies a card, such as a price. A rank or a time belongs to the position. */
const isIdentifyingNumber = (label: string) => /\d/.test(label) && !/\p{L}{2}|^#?\d\d?[.)]?$|\d:\d\d/u.test(label);

/** Whether only the element's text has changed, in a card whose other key labels are identifying numbers. */
function isRetitled(outline: Outline, { text, record }: Fingerprint, one: Candidate, card: Entry): boolean {
  if (!record || one.placing !== 'exact' || isListItem(card)) return false;
  const rest = record.keyLabels.filter((label) => label !== text);
  return rest.length > 0 && rest.every((label) => isIdentifyingNumber(label) && outline.labelsIn(card).includes(label));
}

/** Whether the candidate is in the element's record, or else the page still shows the dialog or tab that it was in. */
function hasSameContext(outline: Outline, fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, sameText, record } = one;
  if (record || (hasLongText(fingerprint) && like.text > LIKENESS.otherFigures)) return true;
  const described = fingerprint.record;
  const row = described && rowAround(entry, described);
  if (row) return resembles(described, outline.labelsIn(row)) || isRetitled(outline, fingerprint, one, row);
  // A page's title and menu are the same elements even if everything below them is rewritten.
  if (sameText && like.before + like.heading === 2) return true;
  return (hasLongText(fingerprint) && like.text >= LIKENESS.reworded) || showsSameView(outline, fingerprint);
}
