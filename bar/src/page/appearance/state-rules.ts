// Whether a style for hover or focus is on an element now.
import { type Root, rootOf, type Tree } from '../dom/tree';

const STATE = /:(hover|focus|active)/;
/** Escapes and strings are matched too, so that their content is skipped: Tailwind's class names often contain "\&". */
const TOKEN = /\\.|"(?:\\.|[^"\\])*"|&|::[\w-]+(?:\([^)]*\))?/g;

/** Rewrites a rule's selector for `Element.matches`: `&` becomes `outer`, and a pseudo-element becomes its owner. */
const matchable = (selector: string, outer: string) =>
  selector.replace(TOKEN, (token) => (token === '&' ? `:is(${outer})` : token.startsWith('::') ? ':is(*)' : token));

function* stateSelectors(rules: CSSRuleList, declaring?: RegExp, outer = ':root'): Generator<string> {
  for (const rule of rules) {
    const selector = rule instanceof CSSStyleRule ? matchable(rule.selectorText, outer) : undefined;
    const inner = rule instanceof CSSImportRule ? rule.styleSheet?.cssRules : (rule as CSSGroupingRule).cssRules;
    const counts = () => declaring?.test(rule.cssText) ?? true;
    if (selector && STATE.test(selector) && counts()) yield selector;
    // The selectors in @scope are relative to its root, so they cannot be matched on their own.
    if (rule instanceof CSSScopeRule && STATE.test(rule.cssText) && counts()) yield '*';
    if (inner?.length) yield* stateSelectors(inner, declaring, selector ?? outer);
  }
}

function readSelector(root: Root, declaring?: RegExp): string {
  try {
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets];
    // The browser's own sheet draws a focus ring.
    const builtIn = declaring ? [] : [':focus-visible'];
    return `:is(${[...builtIn, ...sheets.flatMap(({ cssRules }) => [...stateSelectors(cssRules, declaring)])]})`;
  } catch {
    return '*'; // A sheet from another origin cannot be read, and may style anything.
  }
}

/** A selector for the elements that a hover or focus rule applies to now. `known` caches it until the sheets change. */
export function stateSelectorOf(root: Root, known: Map<Root, string>, declaring?: RegExp): string {
  const selector = known.get(root) ?? readSelector(root, declaring);
  known.set(root, selector);
  return selector;
}

/**
 * Returns a test of whether such a rule matches an element or an ancestor. It is valid until the page changes.
 * With `declaring`, only the rules whose text matches it count.
 */
export function stateRuleTest(
  tree: Tree,
  selectors = new Map<Root, string>(),
  declaring?: RegExp,
): (element: Element | null) => boolean {
  const answers = new Map<Element, boolean>();
  return function isStyled(element): boolean {
    if (!element) return false;
    const selector = stateSelectorOf(rootOf(element), selectors, declaring);
    const answer = answers.get(element) ?? (isStyled(tree.parent(element)) || element.matches(selector));
    answers.set(element, answer);
    return answer;
  };
}
