// The widths at which a page's layout changes, read from its media queries.
import type { Driver } from '../../driver/driver';
import { MAX_WIDTH, MIN_WIDTH } from '../../protocol';
import type { Root, Tree } from '../dom/tree';

const MAX_BREAKPOINTS = 6;
/** In a media query both em and rem are the browser's default font size, whatever the page sets. */
const EM = 16;
const LENGTH = /(\d*\.?\d+)(px|r?em)\b/gi;
/** A condition on the viewport's width, in either syntax. */
const WIDTH_CONDITION = /\((?:[^()]*[\s<=>])?(?:min-|max-)?width\b[^()]*\)/gi;

/** The few widths that occur most often in the queries, narrowest first. */
export function chooseBreakpoints(queries: string[]): number[] {
  const counts = new Map<number, number>();
  for (const condition of queries.flatMap((query) => query.match(WIDTH_CONDITION) ?? [])) {
    for (const [, number, unit] of condition.matchAll(LENGTH)) {
      const width = Math.round(Number(number) * (unit?.toLowerCase() === 'px' ? 1 : EM));
      if (width >= MIN_WIDTH && width <= MAX_WIDTH) counts.set(width, (counts.get(width) ?? 0) + 1);
    }
  }
  // A maximum of 767 and a minimum of 768 are the same breakpoint, so merge them under the even number.
  for (const [width, count] of counts) {
    const twin = width % 2 === 1 && [width + 1, width - 1].find((other) => counts.has(other));
    if (twin && counts.delete(width)) counts.set(twin, (counts.get(twin) ?? 0) + count);
  }
  const mostUsed = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_BREAKPOINTS);
  return mostUsed.map(([width]) => width).sort((a, b) => a - b);
}

/** Every media query in the document's style sheets, and in those of its shadow roots. */
export async function mediaQueriesOf(driver: Driver, tree: Tree): Promise<string[]> {
  const queries: string[] = [];
  const unreadable = new Set<string>();

  function readRules(rules: CSSRuleList) {
    for (const rule of rules) {
      if (rule instanceof CSSMediaRule || rule instanceof CSSImportRule) queries.push(rule.media.mediaText);
      if (rule instanceof CSSImportRule && rule.styleSheet) readSheet(rule.styleSheet);
      else if ('cssRules' in rule) readRules(rule.cssRules as CSSRuleList);
    }
  }
  function readSheet(sheet: CSSStyleSheet) {
    queries.push(sheet.media.mediaText);
    try {
      readRules(sheet.cssRules);
    } catch {
      if (sheet.href) unreadable.add(sheet.href); // It is from another origin.
    }
  }

  const roots: Root[] = [document];
  tree.walk((element) => {
    const root = tree.shadow(element);
    if (root) roots.push(root);
    return true;
  });
  for (const sheet of new Set(roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])))
    readSheet(sheet);
  for (const url of unreadable) {
    // A sheet that failed to load has no text, and no effect.
    const { value } = await driver.ask('sheetText', { url }).catch(() => ({ value: '' }));
    for (const [query] of `${value}`.matchAll(/@media[^{;]*/gi)) queries.push(query);
  }
  return queries;
}
