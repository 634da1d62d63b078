// Reads the page's style sheets as they load, corrects their rules, and indexes the selectors of elements that may be
// positioned against the viewport.
import type { Driver } from '../driver/driver';
import { correctionsFor } from './corrections';
import type { CrossOriginRules } from './cross-origin';
import { SelectorIndex, standalone } from './selectors';
import { raiseThresholds, toText } from './units';

export type Scope = Document | ShadowRoot;

const POSITIONS = /(^| )position: (?!static|relative)/;
const GEOMETRY = /(^| )(position|display|top|bottom|inset|(min-|max-)?height):/;
const BY_ANCHOR = /(top|bottom|inset[\w-]*): [^;]*anchor\(/;
const ONLY_PSEUDO_ELEMENTS = /^([^,]*::(before|after)(,|$))+$/;

interface SheetState {
  length: number;
  last: CSSRule | undefined;
  imports: CSSImportRule[];
  /** False for a constructed or imported sheet. */
  hadNode: boolean;
}

export class Sheets {
  /** Elements that may be out of the flow. */
  readonly placed = new SelectorIndex();
  /** Elements that use CSS anchor positioning. */
  readonly anchored = new SelectorIndex();
  /** Elements that may be containing blocks for absolute positioning. Only the index's `names` are used. */
  readonly containers = new SelectorIndex();
  /** Attributes on which geometry depends. */
  readonly attributes = new Set(['class', 'id', 'hidden', 'open', 'media', 'disabled']);
  /** Loaded when the first cross-origin sheet is found. */
  crossOrigin?: CrossOriginRules;
  /**
   * `changed` is set when a rule is added or removed, and `grown` when `placed` gains a selector. The caller resets
   * both.
   */
  changed = false;
  grown = false;

  #inset = 0;
  readonly #states = new WeakMap<CSSStyleSheet, SheetState | null>();
  readonly #counts = new WeakMap<Scope, number>();
  readonly #seen = new WeakSet<CSSRule>();
  /** The corrections that we inserted, each with the rule text that it was computed from. */
  readonly #added = new Map<CSSStyleRule | CSSNestedDeclarations, { from: string; addition: CSSNestedDeclarations }>();
  readonly #queries = new Map<MediaList, { written: string; sheet: CSSStyleSheet | null }>();

  #loading?: Promise<CrossOriginRules>;

  constructor(
    private readonly driver: Driver,
    private readonly onLate: () => void,
  ) {}

  /** Whether a cross-origin sheet is still being fetched. */
  get awaitsCopy(): boolean {
    return !!this.#loading && this.crossOrigin?.pending !== 0;
  }

  async #fetchCopy(url: string | null) {
    this.#loading ??= this.driver.load<{ CrossOriginRules: typeof CrossOriginRules }>('sheets').then(
      (script) =>
        new script.CrossOriginRules(this.driver, (copy) => {
          for (const rule of copy.cssRules) this.#readRule(rule, '*', true);
          this.changed = this.grown = true;
          this.onLate();
        }),
    );
    this.crossOrigin = await this.#loading;
    await this.crossOrigin.fetch(url);
  }

  /**
   * Reads new sheets and rules. Rules that scripts insert fire no event, so this is polled, and is cheap if nothing is
   * new.
   */
  read(scope: Scope): void {
    const sheets = [...scope.styleSheets, ...scope.adoptedStyleSheets];
    this.changed ||= sheets.length !== (this.#counts.get(scope) ?? 0);
    this.#counts.set(scope, sheets.length);
    for (const sheet of sheets) this.#readSheet(sheet);
  }

  /** Recomputes the corrections of rules that scripts have edited, and forgets rules that have been removed. */
  refreshCorrections(): void {
    for (const [rule, { from, addition }] of this.#added) {
      const gone = this.#isGone(rule.parentStyleSheet);
      if (!gone && rule.style.cssText === from) continue;
      this.#added.delete(rule);
      if (gone) continue;
      addition.style.cssText = '';
      this.#correct(rule, rule.style.cssText);
    }
    for (const [media, { sheet }] of this.#queries) if (this.#isGone(sheet)) this.#queries.delete(media);
  }

  #isGone = (sheet: CSSStyleSheet | null) => !sheet || (!sheet.ownerNode && !!this.#states.get(sheet)?.hadNode);

  setInset(pixels: number): void {
    this.#inset = pixels;
    for (const [media, { sheet }] of this.#queries) this.#correctQuery(media, sheet);
  }

  #readSheet(sheet: CSSStyleSheet) {
    let state = this.#states.get(sheet);
    if (state === null) return;
    let rules: CSSRuleList;
    try {
      rules = sheet.cssRules;
    } catch {
      this.#states.set(sheet, null);
      void this.#fetchCopy(sheet.href);
      return;
    }
    if (state?.length !== rules.length || state.last !== rules[rules.length - 1]) {
      const all = [...rules];
      state = {
        length: all.length,
        last: all.at(-1),
        hadNode: !!sheet.ownerNode,
        imports: all.filter((rule) => rule instanceof CSSImportRule),
      };
      this.#states.set(sheet, state);
      this.#correctQuery(sheet.media, sheet);
      this.changed = true;
      for (const rule of all) if (!this.#seen.has(rule)) this.#readRule(rule, '*', false);
    }
    for (const { styleSheet } of state.imports) if (styleSheet) this.#readSheet(styleSheet);
  }

  #readRule(rule: CSSRule, parent: string, crossOrigin: boolean) {
    this.#seen.add(rule);
    const children = 'cssRules' in rule ? [...(rule.cssRules as CSSRuleList)] : [];
    const selector = rule instanceof CSSStyleRule ? standalone(rule.selectorText, parent) : parent;
    if (rule instanceof CSSMediaRule && !crossOrigin) this.#correctQuery(rule.media, rule.parentStyleSheet);
    if (rule instanceof CSSKeyframeRule) {
      // Nothing can be nested in a keyframe.
      for (const { property, value } of correctionsFor(rule.style, rule.style.cssText, false))
        rule.style.setProperty(property, value);
    } else if (rule instanceof CSSStyleRule || rule instanceof CSSNestedDeclarations) {
      const text = rule.style.cssText;
      this.#index(selector, text);
      if (!crossOrigin) this.#correct(rule, text);
      else if (this.crossOrigin?.add(rule, selector, correctionsFor(rule.style, text, false)))
        this.placed.add(selector);
    }
    for (const child of children) this.#readRule(child, selector, crossOrigin);
  }

  #index(selector: string, text: string) {
    if (!GEOMETRY.test(text)) return;
    for (const [, name = ''] of selector.matchAll(/(?<!\\)\[([\w-]+)/g))
      if (name !== 'style') this.attributes.add(name);
    if (POSITIONS.test(text)) this.grown = this.placed.add(selector) || this.grown;
    else if (text.includes('position:')) this.containers.add(selector);
    if (BY_ANCHOR.test(text)) this.anchored.add(selector);
  }

  // Corrections are inserted as nested declarations. Those take the rule's position in the cascade, and do not change
  // its own declarations, source line or index.
  #correct(rule: CSSStyleRule | CSSNestedDeclarations, from: string) {
    const own = rule instanceof CSSStyleRule;
    const text = toText(correctionsFor(rule.style, from, own && ONLY_PSEUDO_ELEMENTS.test(rule.selectorText)));
    if (!text) return;
    const parent = own ? rule : (rule.parentRule as CSSGroupingRule);
    try {
      const index = parent.insertRule(text, [...parent.cssRules].indexOf(rule) + 1);
      this.#added.set(rule, { from, addition: parent.cssRules[index] as CSSNestedDeclarations });
    } catch {
      // The browser does not accept calc() in this property, so leave the rule uncorrected.
    }
  }

  #correctQuery(media: MediaList, sheet: CSSStyleSheet | null) {
    const written = this.#queries.get(media)?.written ?? media.mediaText;
    if (!written.includes('height')) return;
    this.#queries.set(media, { written, sheet });
    media.mediaText = this.#inset ? raiseThresholds(written, this.#inset) : written;
  }
}
