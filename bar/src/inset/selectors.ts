// An index of selectors. It finds the elements that they may match, and the changes that can affect a match, at a cost
// that does not grow with the number of selectors.

const NAME = String.raw`(?:\\[\da-f]+ |\\.|[\w\u0080-\uffff-])+`;
const PIECE = new RegExp(String.raw`\[(?:"(?:\\.|[^"])*"|[^\]])*\]|(?:::?|[.#])?${NAME}|.`, 'gi');
/** Combinators and pseudo-classes that can start to match without a change to the element or its ancestors. */
const STATE_DEPENDENT = /^([+~]|:(hover|focus.*|active|checked|target|has|open|popover-open|modal|fullscreen))$/;

export class SelectorIndex {
  /** The classes and ids in the selectors, with their `.` or `#`. */
  readonly names = new Set<string>();
  readonly stateDependent = new Set<string>();
  /** Selectors, keyed by one class, id or tag name that a matching element must have. */
  readonly #byKey = new Map<string, string>();
  readonly #known = new Set<string>();
  /** The selectors for each value of the class attribute. */
  readonly #byClassName = new Map<string, string>();
  #hasIds = false;

  /** Returns whether the list was new. */
  add(list: string): boolean {
    if (this.#known.has(list)) return false;
    this.#known.add(list);
    this.#byClassName.clear();
    let [selector, key, depth, stateDependent, drawn] = ['', '*', 0, false, true];
    for (const piece of [...(list.match(PIECE) ?? []), ',']) {
      if (piece === ',' && depth === 0) {
        if (drawn) this.#byKey.set(key, `${this.#byKey.get(key) ?? ''},${selector}`);
        this.#hasIds ||= key.startsWith('#');
        if (drawn && stateDependent) this.stateDependent.add(selector);
        [selector, key, stateDependent, drawn] = ['', '*', false, true];
        continue;
      }
      selector += piece;
      stateDependent ||= STATE_DEPENDENT.test(piece);
      if (/^[.#]./.test(piece)) this.names.add(piece);
      if (piece === '(') depth++;
      else if (piece === ')') depth--;
      else if (piece.startsWith('::')) drawn = false;
      else if (depth === 0 && piece === ' ') key = '*';
      else if (depth === 0 && /^[.#\w]/.test(piece)) key = piece;
    }
    return true;
  }

  matches(element: Element, name = element.localName): boolean {
    const id = this.#hasIds && element.getAttribute('id');
    const selectors =
      this.#forClasses(element.getAttribute('class') ?? '') +
      (this.#byKey.get(name) ?? '') +
      ((id && this.#byKey.get(`#${CSS.escape(id)}`)) || '');
    // :is() ignores invalid selectors, on which `matches` would throw.
    return selectors !== '' && element.matches(`:is(${selectors})`);
  }

  #forClasses(className: string): string {
    let selectors = this.#byClassName.get(className);
    if (selectors === undefined) {
      selectors = ['*', ...classesOf(className)].map((key) => this.#byKey.get(key) ?? '').join('');
      if (this.#byClassName.size > 5000) this.#byClassName.clear();
      this.#byClassName.set(className, selectors);
    }
    return selectors;
  }
}

export const classesOf = (className: string | null) =>
  className?.match(/\S+/g)?.map((name) => `.${CSS.escape(name)}`) ?? [];

/** Rewrites a rule's selector list so that `matches` accepts it. `parent` is the enclosing rule's selector list. */
export function standalone(list: string, parent: string): string {
  return list
    .replace(/\\.|&|:scope\b/g, (piece) => (piece.startsWith('\\') ? piece : `:is(${parent})`))
    .replace(/[^,]*::slotted\(/g, ':is(')
    .replace(/[^,]*::part\(.*?\)/g, '[part]');
}
