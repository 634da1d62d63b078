/**
 * The one rule for which of a page's elements hold a secret. The bar imports it, and markup.go hands it to markup.js,
 * so it must stay one export that uses nothing outside itself. Package redact has the rule for secret-looking strings.
 */
export const secret = {
  /**
   * The fields that have been seen to be password fields. Every copy of this rule in a document shares them.
   * @returns {WeakSet<Element>}
   */
  get passwords() {
    const shared = /** @type {Record<symbol, WeakSet<Element> | undefined>} */ (globalThis);
    const key = Symbol.for('gloss.passwords');
    shared[key] ??= new WeakSet();
    return shared[key];
  },

  /**
   * Whether the name of an attribute, a key or a field suggests a credential.
   * @param {string} name
   */
  isName: (name) =>
    /token|secret|passw|pwd|pass.?(phrase|code)|credential|csrf|xsrf|cookie|authorization|nonce|jwt|session/i.test(
      name,
    ) ||
    /(api|access|private).?key|one.?time.?code|(cc|card).?(num|csc)|security.?code/i.test(name) ||
    /(?<![a-z])(otp|cv[cv]|ssn)(?![a-z])/i.test(name),

  /**
   * Whether the element's value, typed or in an attribute, is secret. It stays so while "show password" is on.
   * @param {Element} element
   * @returns {boolean}
   */
  inValue(element) {
    if (element.matches('input:is([type=submit],[type=button],[type=reset])')) return false;
    if (element.matches('[type=password]')) secret.passwords.add(element);
    const { labels, ariaLabelledByElements } = /** @type {Partial<HTMLInputElement>} */ (element);
    // A component takes the name for the plain field inside it.
    const { host } = /** @type {Partial<ShadowRoot>} */ (element.getRootNode());
    const names = [
      ...['type', 'autocomplete', 'name', 'id', 'aria-label', 'placeholder'].map((key) => element.getAttribute(key)),
      ...['type', 'autocomplete', 'name', 'label'].map((key) => host?.getAttribute(key)),
      ...[...(labels ?? []), ...(ariaLabelledByElements ?? [])].map((label) => label.textContent),
    ];
    if (secret.passwords.has(element) || element.matches('[type=hidden]') || secret.isMasked(element)) return true;
    return names.some((name) => secret.isName(name ?? ''));
  },

  /**
   * Whether the text that the element shows is secret: it is in a secret field or editor, or is drawn as dots.
   * @param {Element} element
   * @returns {boolean}
   */
  inText(element) {
    const field = element.closest('input,textarea,[contenteditable]:not([contenteditable=false])');
    return secret.isMasked(element) || (field !== null && secret.inValue(field));
  },

  /** @param {Element} element */
  isMasked: (element) => /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security')),
};
