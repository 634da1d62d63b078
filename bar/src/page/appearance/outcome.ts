// Checks an element against the text and the styles that its comment asked for.
import { secret } from '../../anchor/secret';
import { cut, oneLine } from '../../anchor/text';
import type { Adjustment, Difference, Goal, Unmet } from '../../protocol';
import { visibleText } from '../dom/text';
import { HOVERED, rootOf, type Tree } from '../dom/tree';
import { wordsOf } from '../dom/words';
import { isSameColour, readable } from './colours';
import { atRest } from './read';
import { stateRuleTest } from './state-rules';
import { hasSuggestedText } from './wanted-text';

/** This is longer than any text that a comment can hold. */
const MAX_TEXT = 40_000;
const MAX_REPORTED = 200;
/** Smaller differences come from rounding of rem units or of the zoom. */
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
  goal: Goal,
  textBefore?: string,
): Pick<Difference, 'met' | 'unmet'> {
  const checks = atRest([rootOf(element)], () => (goal.adjustments ?? []).map((one) => checkStyle(tree, element, one)));
  if (goal.text !== undefined) checks.unshift(checkText(tree, element, goal, textBefore));
  const unmet = checks.flatMap(({ met, ...values }) => (met === false ? values : []));
  if (unmet.length > 0) return { met: false, unmet };
  return checks.every(({ met }) => met) ? { met: true } : {};
}

export function checkText(tree: Tree, element: Element, { text = '', quote }: Goal, before?: string): Check {
  const mask = (words: string) => secret.mask(oneLine(words), MAX_TEXT);
  const shown = visibleText(tree, element, MAX_TEXT);
  const suggestion = mask(text);
  const check = (got: string, met?: boolean) => ({
    property: 'text',
    wanted: text,
    got: got.length > MAX_REPORTED + text.length ? `${cut(got, MAX_REPORTED)}…` : got,
    met,
  });
  if (!quote) {
    // The reviewer edited the source text, but `text-transform` may produce the requested case, so accept either.
    const words = mask(wordsOf(tree, element));
    return check(
      words,
      [words, shown].some((now) => hasSuggestedText({ suggestion, now })),
    );
  }
  const ignoreCase = [element, ...element.querySelectorAll('*')].some(
    (one) => getComputedStyle(one).textTransform !== 'none',
  );
  const met = hasSuggestedText({ suggestion, quote, before, now: shown, ignoreCase });
  return check(shown.includes(oneLine(quote)) ? oneLine(quote) : shown, met);
}

function checkStyle(tree: Tree, element: Element, { property, to }: Adjustment): Check {
  const resolved = getComputedStyle(element);
  // The computed style keeps `auto` and percentages, which the resolved style turns into pixels.
  const computed = element.computedStyleMap();
  const { style: wanted } = document.createElement('div');
  wanted.setProperty(property, to);
  const matches = [...wanted].every((name) =>
    [resolved.getPropertyValue(name), `${computed.get(name)}`].some((got) =>
      isSameValue(name, wanted.getPropertyValue(name), got),
    ),
  );
  // The reviewer chose the value without hover or focus, so we cannot compare it while such a style applies. A script
  // can also set a hover colour without any CSS rule.
  const hasStateValue =
    element.matches(`${HOVERED},:focus-within`) && stateRuleTest(tree, new Map(), declarationOf(property))(element);
  const mayBeHoverColour = !matches && property.endsWith('color') && element.matches(HOVERED);
  return {
    property,
    wanted: to,
    got: readable(resolved.getPropertyValue(property)),
    met: wanted.length === 0 || hasStateValue || mayBeHoverColour ? undefined : matches,
  };
}

/** Matches a declaration of the property, of one of its parts, or of its shorthand. */
const declarationOf = (property: string) =>
  new RegExp(`[{;]\\s*(${property}[\\w-]*|${/^(font|background)/.exec(property)?.[0] ?? property}):`);

function isSameValue(property: string, wanted: string, got: string): boolean {
  if (property.endsWith('color')) return got !== 'currentcolor' && isSameColour(wanted, got);
  const [a = '', b = ''] = [wanted, got].map((value) => KEYWORDS[`${property} ${value}`] ?? value);
  const pixels = (value: string) => Number(/^(\S+)px$/.exec(value)?.[1]);
  return a === b || Math.abs(pixels(a) - pixels(b)) < TOLERANCE_PX;
}
