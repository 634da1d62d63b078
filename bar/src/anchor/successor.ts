// An element that is in the pinned one's place may be its successor there: the next page's row, or another tab's heading.
import { type Fingerprint, otherKey } from './fingerprint';
import { ancestry, areNested, type Entry, type Outline, outermost, sizeOf } from './outline';
import { type Candidate, hasAllClasses, isStyledAlike, PLAIN, showsItsView, sidesOf } from './plausibility';
import { isListItem, isRow, resembles, rowAround } from './record';
import { isEditedName, isTypo, likeness } from './text';
import { DISTINCTIVE_LENGTH, LIKENESS, MAX_RECORD_SIZE } from './weights';

/** Whether `one` is where the pinned element was, and nothing says that it is another. */
export const hasKeptItsPlace = (outline: Outline, fingerprint: Fingerprint, one: Candidate, all: Candidate[]) =>
  !!one.placing &&
  !isElsewhere(fingerprint, one, all) &&
  couldBeEdited(fingerprint, one) &&
  isInItsSetting(outline, fingerprint, one);

const isLong = ({ text }: Fingerprint) => text.length >= DISTINCTIVE_LENGTH;

/** Whether the pinned element's key has turned up in another place, or its text in more places than its twins had. */
function isElsewhere(fingerprint: Fingerprint, { entry, same, key }: Candidate, all: Candidate[]): boolean {
  if (key > 0) return false;
  const others = all.filter((other) => !areNested(other.entry, entry));
  if (others.some((other) => other.key > 0)) return true;
  if (same || !fingerprint.text) return false;
  // Twins were counted in its record only.
  const twins = others.filter((other) => other.same && (other.record || !fingerprint.record || fingerprint.uniqueText));
  return outermost(twins.map((twin) => twin.entry)).length > fingerprint.twins;
}

/** Whether an edit may have turned the pinned element into the candidate. */
function couldBeEdited(fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, same, key, record, placing } = one;
  const { text, size, maxSimilarity } = fingerprint;
  const sides = sidesOf(one);
  const isMadeAlike = isStyledAlike(one) || !PLAIN.test(entry.tag) || (!!record && sides === 2);
  if (same) return !!text || isMadeAlike || (like.shape === 1 && sides > 0);
  // Having no words does not make it one of the other icons, if it has the pinned element's own classes.
  const becameIcon = !entry.text && hasAllClasses(fingerprint, one);
  if (!becameIcon && fingerprint.lookAlikes.includes(otherKey(entry.text, !fingerprint.record || !!record)))
    return false;
  if (key > 0 || isTypo(text, entry.text)) return true;

  const alike = Math.max(like.text, likeness(text, entry.text));
  if (isOnlyName(fingerprint, one)) {
    const isRetouched = isLong(fingerprint) && alike >= LIKENESS.slightlyEdited && alike > maxSimilarity;
    return isRetouched || isEditedName(text, entry.text, maxSimilarity);
  }
  if (alike >= LIKENESS.slightlyEdited) return true;
  // A section with none of its contents, or made in another way, is another section.
  if (size > 1 && (alike < LIKENESS.reworded / 2 || !(like.shape || isStyledAlike(one)))) return false;
  if (alike >= LIKENESS.reworded && (placing === 'exact' || (isStyledAlike(one) && like.path === 1))) return true;

  // Its words say nothing, so all else must.
  const isUndisturbed = placing === 'exact' || !!record;
  return key === 0 && isMadeAlike && like.path >= LIKENESS.path && isUndisturbed;
}

/** Whether its words are all that a row has, so that with other words it is another row. */
const isOnlyName = ({ listed, text }: Fingerprint, { entry }: Candidate) =>
  listed && /[\p{L}\p{N}]/u.test(text) && ancestry(entry).some((row) => sizeOf(row) === 1 && isRow(row));

/** A figure that is a card's own. A rank or a time belongs to the slot, whatever is in it. */
const isOwnFigure = (label: string) => /\d/.test(label) && !/\p{L}{2}|^#?\d\d?[.)]?$|\d:\d\d/u.test(label);

/** Whether its words are all that has changed in a card that is also known by its figures. */
function isRetitled(outline: Outline, { text, record }: Fingerprint, one: Candidate, card: Entry): boolean {
  if (record?.maxShared !== 0 || isListItem(card) || sizeOf(card) !== record.size) return false;
  const rest = record.keyLabels.filter((label) => label !== text);
  const isKept = (label: string) => isOwnFigure(label) && outline.labelsIn(card).includes(label);
  return one.placing === 'exact' && sidesOf(one) === 2 && rest.length > 0 && rest.every(isKept);
}

/** Whether it is still in its record, or else the page still shows the dialog or tab that it was in. */
function isInItsSetting(outline: Outline, fingerprint: Fingerprint, one: Candidate): boolean {
  const { entry, like, same, record } = one;
  if (record || (isLong(fingerprint) && fingerprint.uniqueText && like.text > LIKENESS.otherFigures)) return true;
  const described = fingerprint.record;
  const row = described && rowAround(entry, described);
  if (row) return resembles(described, outline.labelsIn(row)) || isRetitled(outline, fingerprint, one, row);
  // A card that was unlike its neighbours had no record. With other words all round, it is another card all the same.
  const isCard = (part: Entry) => sizeOf(part) > 1 && sizeOf(part) <= MAX_RECORD_SIZE && isRow(part);
  const isReplaced = like.text < LIKENESS.slightlyEdited && like.before + like.after === 0;
  if (!described && isReplaced && ancestry(entry).some(isCard)) return false;
  // A page's title and menu stay what they are when all that is below them is written anew.
  const followsTheSame = same && like.before + like.heading === 2;
  return (
    followsTheSame || (isLong(fingerprint) && like.text >= LIKENESS.reworded) || showsItsView(outline, fingerprint)
  );
}
