import { expect, test, vi } from 'vitest';
import type { Root } from '../dom/tree';
import { stateSelectorOf } from './state-rules';

class StyleRule {
  constructor(
    readonly selectorText: string,
    readonly cssRules: StyleRule[] = [],
  ) {}
}
class ScopeRule {
  constructor(readonly cssText: string) {}
}
vi.stubGlobal('CSSStyleRule', StyleRule);
vi.stubGlobal('CSSScopeRule', ScopeRule);
vi.stubGlobal('CSSImportRule', class {});

test.each([
  ['a nested rule', new StyleRule('.card', [new StyleRule('&:hover')]), ':is(.card):hover'],
  ['an escaped ampersand', new StyleRule('.\\[\\&\\>a\\]:hover > a'), '.\\[\\&\\>a\\]:hover > a'],
  ['an ampersand in a string', new StyleRule('[href="?a&b"]:hover'), '[href="?a&b"]:hover'],
  ['a pseudo-element after a combinator', new StyleRule('.card:hover > ::before'), '.card:hover > :is(*)'],
  ['a rule in @scope', new ScopeRule('@scope (.card) { :scope > a:hover { color: red } }'), '*'],
])('the selector for hover rules covers %s', (_, rule, selector) => {
  const root = { styleSheets: [{ cssRules: [rule] }], adoptedStyleSheets: [] } as unknown as Root;
  expect(stateSelectorOf(root, new Map())).toBe(`:is(:focus-visible,${selector})`);
});
