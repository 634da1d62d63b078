// Whether an element's text is the one that the reviewer suggested.
import { oneLine } from '../../anchor/text';

export interface TextCheck {
  suggestion: string;
  /** The words that the suggestion replaces, if it does not replace them all. */
  quote?: string;
  /** All of the element's text when it was picked, if that was short enough to keep. */
  before?: string;
  now: string;
  /** Set if `text-transform` applies, so the visible text does not show the case in the source. */
  ignoreCase?: boolean;
}

const count = (text: string, part: string) => (part ? text.split(part).length - 1 : 0);

/** The text that replaced the quote, if the quote occurred once and the text around it has not changed. */
function replacementOf(quote: string, before: string, now: string): string | undefined {
  const [start = '', end, more] = before.split(quote);
  if (end === undefined || more !== undefined || !now.startsWith(start) || !now.slice(start.length).endsWith(end))
    return undefined;
  return now.slice(start.length, now.length - end.length).trim();
}

/** Undefined if Gloss cannot tell. */
export function hasSuggestedText(check: TextCheck): boolean | undefined {
  const tidy = (text = '') => oneLine(check.ignoreCase ? text.toLowerCase() : text).normalize();
  const [suggestion, quote, before, now] = [
    tidy(check.suggestion),
    tidy(check.quote),
    tidy(check.before),
    tidy(check.now),
  ];
  if (!quote) return now === suggestion;
  if (quote === suggestion) return undefined; // Only the case differs, and `text-transform` hides the case.
  const replacement = replacementOf(quote, before, now);
  if (replacement !== undefined) return replacement === suggestion;
  // Count occurrences, because either text may also appear elsewhere in the element, and the rest may be edited too.
  const knowsRest = before.includes(quote);
  const expected = knowsRest ? before.replace(quote, () => suggestion) : suggestion;
  if (count(now, suggestion) < count(expected, suggestion)) return false;
  if (count(now, quote) <= count(expected, quote)) return true;
  return knowsRest ? false : undefined;
}
