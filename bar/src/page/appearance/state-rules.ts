// Whether a style for hover or focus is on an element now.
import { type Root, rootOf, type Tree } from '../dom/tree';

const STATE = /:(hover|focus|active)/;
const PSEUDO_ELEMENT = /::[\w-]+(\([^)]*\))?/g;

function* stateSelectors(rules: CSSRuleList, declaring?: RegExp, outer = ':scope'): Generator<string> {
  for (const rule of rules) {
    const selector = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll('&', `:is(${outer})`) : undefined;
    const inner = rule instanceof CSSImportRule ? rule.styleSheet?.cssRules : (rule as CSSGroupingRule).cssRules;
    const counts = () => declaring?.test(rule.cssText) ?? true;
    if (selector && STATE.test(selector) && counts()) yield selector.replace(PSEUDO_ELEMENT, '');
    if (rule instanceof CSSScopeRule && STATE.test(`${rule.start} ${rule.end}`) && counts()) yield '*';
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

/** Matches the elements to which a rule for hover or focus applies now. `known` keeps it, for as long as the sheets stay. */
export function stateSelectorOf(root: Root, known: Map<Root, string>, declaring?: RegExp): string {
  const selector = known.get(root) ?? readSelector(root, declaring);
  known.set(root, selector);
  return selector;
}

/**
 * Gives a test of whether such a rule matches an element or one around it. It holds until the page changes.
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
