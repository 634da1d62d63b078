// Checks an element against the text and the styles that its comment asked for.
import { secret } from '../../anchor/secret';
import { cut, oneLine } from '../../anchor/text';
import type { Adjustment, Difference, Unmet, Wanted } from '../../protocol';
import { visibleText } from '../dom/text';
import { HOVERED, rootOf, type Tree } from '../dom/tree';
import { isSameColour, readable } from './colours';
import { atRest } from './read';
import { hasSuggestedText } from './wanted-text';

/** More than a comment can hold. */
const MAX_TEXT = 40_000;
const MAX_REPORTED = 200;
/** Less than this is the rounding of rem, or of the zoom. */
const TOLERANCE_PX = 0.1;
const KEYWORDS: Record<string, string> = {
  'font-weight normal': '400',
  'font-weight bold': '700',
  'row-gap normal': '0px',
  'column-gap normal': '0px',
};

/** One thing that was asked for. `met` is undefined if Gloss cannot tell. */
type Check = Unmet & { met: boolean | undefined };

/** `textBefore` is all of the element's text at the pick, if it is known. */
export function outcomeOf(
  tree: Tree,
  element: Element,
  wanted: Wanted,
  textBefore?: string,
): Pick<Difference, 'met' | 'unmet'> {
  const checks = atRest([rootOf(element)], () => (wanted.adjustments ?? []).map((one) => checkStyle(element, one)));
  if (wanted.text !== undefined) checks.unshift(checkText(tree, element, wanted, textBefore));
  const unmet = checks.flatMap(({ met, ...values }) => (met === false ? values : []));
  if (unmet.length > 0) return { met: false, unmet };
  return checks.every(({ met }) => met) ? { met: true } : {};
}

export function checkText(tree: Tree, element: Element, { text = '', quote }: Wanted, before?: string): Check {
  const now = visibleText(tree, element, MAX_TEXT);
  const ignoreCase = [element, ...element.querySelectorAll('*')].some(
    (one) => getComputedStyle(one).textTransform !== 'none',
  );
  // The page's text is read with its secrets masked.
  const suggestion = secret.mask(oneLine(text), MAX_TEXT);
  const got = quote && now.includes(oneLine(quote)) ? oneLine(quote) : now;
  return {
    property: 'text',
    wanted: text,
    got: got.length > MAX_REPORTED + text.length ? `${cut(got, MAX_REPORTED)}…` : got,
    met: hasSuggestedText({ suggestion, quote, before, now, ignoreCase }),
  };
}

function checkStyle(element: Element, { property, to }: Adjustment): Check {
  const resolved = getComputedStyle(element);
  // This one keeps `auto` and percentages, which the resolved style turns into pixels.
  const computed = element.computedStyleMap();
  const { style: wanted } = document.createElement('div');
  wanted.setProperty(property, to);
  const matches = [...wanted].every((name) =>
    [resolved.getPropertyValue(name), `${computed.get(name)}`].some((got) =>
      isSameValue(name, wanted.getPropertyValue(name), got),
    ),
  );
  const mayBeHoverColour = !matches && property.endsWith('color') && element.matches(HOVERED);
  return {
    property,
    wanted: to,
    got: readable(resolved.getPropertyValue(property)),
    met: wanted.length === 0 || mayBeHoverColour ? undefined : matches,
  };
}

function isSameValue(property: string, wanted: string, got: string): boolean {
  if (property.endsWith('color')) return got !== 'currentcolor' && isSameColour(wanted, got);
  const [a = '', b = ''] = [wanted, got].map((value) => KEYWORDS[`${property} ${value}`] ?? value);
  const pixels = (value: string) => Number(/^(\S+)px$/.exec(value)?.[1]);
  return a === b || Math.abs(pixels(a) - pixels(b)) < TOLERANCE_PX;
}
