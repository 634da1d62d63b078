// What becomes of a note when its first element is replaced by an ancestor, or removed.
import type { Note } from '../../../protocol';
import { shownWith } from '../../model/note';

/** The note with its suggestion and adjustments turned into words that name their element. Null if it has neither. */
export function withToolChangesAsText(note: Note): Pick<Note, 'body' | 'shown'> | null {
  const { pin, shown: { suggestion, adjustments = [] } = {} } = note;
  const wishes = adjustments.map(
    ({ property, from, to, variable }) => `change ${property} from ${from} to ${variable ? `var(${variable})` : to}`,
  );
  if (suggestion !== undefined) wishes.unshift(suggestion ? `change the text to “${suggestion}”` : 'remove the text');
  if (!pin || wishes.length === 0) return null;
  const words = pin.quote ?? pin.text;
  const sentence = `In the <${pin.tag}>${words ? ` “${words}”` : ''}: ${wishes.join('; ')}.`;
  return {
    body: [note.body.trimEnd(), sentence].filter(Boolean).join('\n'),
    shown: shownWith(note, { suggestion: undefined, adjustments: undefined }),
  };
}
