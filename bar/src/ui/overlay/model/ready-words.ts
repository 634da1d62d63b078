import type { Label } from '../../../protocol';
import { labelText } from '../../model/review';

/** The part of another session's label that distinguishes it from this session's. */
const shortName = (other: Label, own: Label) =>
  other.name || (other.folder === own.folder && other.branch !== own.branch && other.branch) || other.folder;

/**
 * The text of the button for a ready session. Its accessible name starts with the visible text, so that voice control
 * finds it.
 */
export function readyWords(other: Label, own: Label, more: number) {
  const [who, whole] = [shortName(other, own), labelText(other)];
  const ending = more > 0 ? `+${more} ready` : 'is ready';
  return { who, ending, name: who === whole ? `${who} ${ending}` : `${who} ${ending}: ${whole}` };
}
