// Scripts cannot read or change a cross-origin style sheet, so we work from a copy of its text.
import { rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { override } from './overrides';
import { type Declaration, toText } from './units';

const IMPORT = /@import\s*(?:url\(\s*)?["']?([^"')\s]+)/g;

export class CrossOriginRules {
  /** The number of sheets that are still being fetched. */
  pending = 0;
  readonly #fetched = new Set<string>();
  readonly #rules: { selector: string; written: string; correction: Declaration }[] = [];
  /**
   * Corrections to `!important` declarations, which an animation cannot override. This sheet comes last in the cascade,
   * which rarely matters for declarations that are already `!important`.
   */
  readonly #important = new CSSStyleSheet();

  constructor(
    private readonly driver: Driver,
    private readonly onCopy: (copy: CSSStyleSheet) => void,
  ) {}

  async fetch(url: string | null): Promise<void> {
    if (!url || this.#fetched.has(url)) return;
    this.#fetched.add(url);
    this.pending++;
    // A sheet that failed to load has no text, and no effect.
    const { value } = await this.driver.ask('sheetText', { url }).catch(() => ({ value: '' }));
    const text = typeof value === 'string' ? value : '';
    this.pending--;
    for (const [, path = ''] of text.matchAll(IMPORT)) void this.fetch(URL.parse(path, url)?.href ?? null);
    const copy = new CSSStyleSheet();
    // A constructed sheet would log a console warning for each @import.
    copy.replaceSync(text.replace(/@import\s*(url\(.*?\)|".*?"|'.*?')[^;]*;/g, ''));
    this.onCopy(copy);
  }

  /** Stores the corrections for a rule of a copied sheet. Returns whether matching elements must be updated. */
  add(rule: CSSStyleRule | CSSNestedDeclarations, selector: string, corrections: Declaration[]): boolean {
    const plain = corrections.filter(({ important }) => !important);
    for (const correction of plain) {
      this.#rules.push({ selector, written: rule.style.getPropertyValue(correction.property), correction });
    }
    const important = corrections.filter(
      ({ important, property }) => important && (property !== 'margin-top' || matches(rootElement(), selector)),
    );
    if (important.length > 0) {
      let text = `${selector}{${toText(important)}}`;
      for (let outer = rule.parentRule; outer; outer = outer.parentRule) {
        if (outer instanceof CSSMediaRule) text = `@media ${outer.conditionText}{${text}}`;
      }
      this.#important.insertRule(text, this.#important.cssRules.length);
      if (!document.adoptedStyleSheets.includes(this.#important)) document.adoptedStyleSheets.push(this.#important);
    }
    return plain.length > 0;
  }

  appliesTo = (element: Element) => this.#rules.some(({ selector }) => matches(element, selector));

  /**
   * The corrections for the declarations that win the cascade on `element`. A declaration wins if forcing its value
   * does not change the computed value.
   */
  correctionsOn(element: Element): Declaration[] {
    return this.#rules.flatMap(({ selector, written, correction }) => {
      if (!matches(element, selector)) return [];
      const computed = () => `${element.computedStyleMap().get(correction.property)}`;
      const before = computed();
      const trial = override(element, { set: { [correction.property]: written } });
      const wins = computed() === before;
      trial?.cancel();
      return wins ? correction : [];
    });
  }
}

const matches = (element: Element, selector: string) => element.matches(`:is(${selector})`);
