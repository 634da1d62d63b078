// Decides whether the element in the pinned one's position is that element, or a replacement such as a row of the next
// page or the heading of another tab.
import { type Fingerprint, lookAlikeHash } from './fingerprint';
import { ancestry, areNested, type Entry, type Outline, outermost, sizeOf } from './outline';
import {
  type Candidate,
  GENERIC_TAG,
  hasAllClasses,
  isStyledAlike,
  keptNeighbours,
  showsSameView,
} from './plausibility';
import { isListItem, isRow, resembles, rowAround } from './record';
import { isEditedName, isTypo, likeness } from './text';
import { DISTINCTIVE_LENGTH, LIKENESS, MAX_RECORD_SIZE } from './weights';

/** Whether `one` is where the pinned element was, and nothing shows that it is a replacement. */
export const hasKeptItsPlace = (outline: Outline, fingerprint: Fingerprint, one: Candidate, all: Candidate[]) =>
  !!one.placing &&
  !hasMovedAway(fingerprint, one, all) &&
  couldBeEdited(fingerprint, one) &&
  hasSameContext(outline, fingerprint, one);

const hasLongText = ({ text }: Fingerprint) => text.length >= DISTINCTIVE_LENGTH;

/** Whether the pinned element's key is now on another element, or more elements have its text than it had twins. */
function hasMovedAway(fingerprint: Fingerprint, { entry, sameText, key }: Candidate, all: Candidate[]): boolean {
  if (key > 0) return false;
  const others = all.filter((other) => !areNested(other.entry, entry));
  if (others.some((other) => other.key > 0)) return true;
  if (sameText || !fingerprint.text) return false;
  // Twins were counted in its record only.
  const twins = others.filter(
    (other) => other.sameText && (other.record || !fingerprint.record || fingerprint.uniqueText),
  );
  return outermost(twins.map((twin) => twin.entry)).length > fingerprint.twins;
}

/** Whether an edit may have turned the pinned element into the candidate. */
function couldBeEdited(fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, sameText, key, record, placing } = one;
  const { text, size, maxSimilarity } = fingerprint;
  const neighbours = keptNeighbours(one);
  const isMadeAlike = isStyledAlike(one) || !GENERIC_TAG.test(entry.tag) || (!!record && neighbours === 2);
  if (sameText) return !!text || isMadeAlike || (like.shape === 1 && neighbours > 0);
  // An element whose text became an icon is not one of the old icons, if it still has all its classes.
  const becameIcon = !entry.text && hasAllClasses(fingerprint, one);
  if (!becameIcon && fingerprint.lookAlikes.includes(lookAlikeHash(entry.text, !fingerprint.record || !!record)))
    return false;
  if (key > 0 || isTypo(text, entry.text)) return true;

  const similarity = Math.max(like.text, likeness(text, entry.text));
  if (isOnlyTextOfRow(fingerprint, one)) {
    const isSlightlyEdited =
      hasLongText(fingerprint) && similarity >= LIKENESS.slightlyEdited && similarity > maxSimilarity;
    return isSlightlyEdited || isEditedName(text, entry.text, maxSimilarity);
  }
  if (similarity >= LIKENESS.slightlyEdited) return true;
  // A container with none of its old contents, or with another structure and style, is another container.
  if (size > 1 && (similarity < LIKENESS.reworded / 2 || !(like.shape || isStyledAlike(one)))) return false;
  if (similarity >= LIKENESS.reworded && (placing === 'exact' || (isStyledAlike(one) && like.path === 1))) return true;

  // The text does not identify it, so require every other feature to match.
  const isUndisturbed = placing === 'exact' || !!record;
  return key === 0 && isMadeAlike && like.path >= LIKENESS.path && isUndisturbed;
}

/** Whether this text is all that a row has, so that a different text means a different row. */
const isOnlyTextOfRow = ({ listed, text }: Fingerprint, { entry }: Candidate) =>
  listed && /[\p{L}\p{N}]/u.test(text) && ancestry(entry).some((row) => sizeOf(row) === 1 && isRow(row));

/** Whether a label is a number that identifies a card, such as a price. A rank or a time belongs to the position. */
const isIdentifyingNumber = (label: string) => /\d/.test(label) && !/\p{L}{2}|^#?\d\d?[.)]?$|\d:\d\d/u.test(label);

/** Whether the element's text is all that has changed in a card that its numbers also identify. */
function isRetitled(outline: Outline, { text, record }: Fingerprint, one: Candidate, card: Entry): boolean {
  if (record?.maxShared !== 0 || isListItem(card) || sizeOf(card) !== record.size) return false;
  const rest = record.keyLabels.filter((label) => label !== text);
  const isKept = (label: string) => isIdentifyingNumber(label) && outline.labelsIn(card).includes(label);
  return one.placing === 'exact' && keptNeighbours(one) === 2 && rest.length > 0 && rest.every(isKept);
}

/** Whether the candidate is in the element's record, or else the page still shows the dialog or tab that it was in. */
function hasSameContext(outline: Outline, fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, sameText, record } = one;
  if (record || (hasLongText(fingerprint) && fingerprint.uniqueText && like.text > LIKENESS.otherFigures)) return true;
  const described = fingerprint.record;
  const row = described && rowAround(entry, described);
  if (row) return resembles(described, outline.labelsIn(row)) || isRetitled(outline, fingerprint, one, row);
  // A card that was unlike its neighbours has no record. If the text in and around the element is new, it is another card.
  const isCard = (part: Entry) => sizeOf(part) > 1 && sizeOf(part) <= MAX_RECORD_SIZE && isRow(part);
  const isReplaced = like.text < LIKENESS.slightlyEdited && like.before + like.after === 0;
  if (!described && isReplaced && ancestry(entry).some(isCard)) return false;
  // A page's title and menu are the same elements even if everything below them is rewritten.
  const keepsHeadingAndPredecessor = sameText && like.before + like.heading === 2;
  return (
    keepsHeadingAndPredecessor ||
    (hasLongText(fingerprint) && like.text >= LIKENESS.reworded) ||
    showsSameView(outline, fingerprint)
  );
}
