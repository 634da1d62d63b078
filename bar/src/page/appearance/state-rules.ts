// Whether a style for hover or focus is on an element now.
import { type Root, rootOf, type Tree } from '../dom/tree';

const STATE = /:(hover|focus|active)/;
/** Escapes and strings are matched too, so that their content is skipped: Tailwind's class names often contain "\&". */
const TOKEN = /\\.|"(?:\\.|[^"\\])*"|&|::[\w-]+(?:\([^)]*\))?/g;

/** Rewrites a rule's selector for `Element.matches`: `&` becomes `outer`, and a pseudo-element becomes its owner. */
const matchable = (selector: string, outer: string) =>
  selector.replace(TOKEN, (token) => (token === '&' ? `:is(${outer})` : token.startsWith('::') ? ':is(*)' : token));

function* stateSelectors(rules: CSSRuleList, outer = ':root'): Generator<string> {
  for (const rule of rules) {
    const selector = rule instanceof CSSStyleRule ? matchable(rule.selectorText, outer) : undefined;
    const inner = rule instanceof CSSImportRule ? rule.styleSheet?.cssRules : (rule as CSSGroupingRule).cssRules;
    if (selector && STATE.test(selector)) yield selector;
    // The selectors in @scope are relative to its root, so they cannot be matched on their own.
    if (rule instanceof CSSScopeRule && STATE.test(rule.cssText)) yield '*';
    if (inner?.length) yield* stateSelectors(inner, selector ?? outer);
  }
}

function readSelector(root: Root): string {
  try {
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets];
    // The browser's own sheet draws a focus ring.
    return `:is(${[':focus-visible', ...sheets.flatMap(({ cssRules }) => [...stateSelectors(cssRules)])]})`;
  } catch {
    return '*'; // A sheet from another origin cannot be read, and may style anything.
  }
}

/** A selector for the elements that a hover or focus rule applies to now. `known` caches it until the sheets change. */
export function stateSelectorOf(root: Root, known: Map<Root, string>): string {
  const selector = known.get(root) ?? readSelector(root);
  known.set(root, selector);
  return selector;
}

/** Returns a test of whether such a rule matches an element or an ancestor. It is valid until the page changes. */
export function stateRuleTest(tree: Tree, selectors = new Map<Root, string>()): (element: Element | null) => boolean {
  const answers = new Map<Element, boolean>();
  return function isStyled(element): boolean {
    if (!element) return false;
    const selector = stateSelectorOf(rootOf(element), selectors);
    const answer = answers.get(element) ?? (isStyled(tree.parent(element)) || element.matches(selector));
    answers.set(element, answer);
    return answer;
  };
}
