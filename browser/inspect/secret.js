/**
 * The one rule for which of a page's elements hold a secret. The bar imports it, and markup.go hands it to markup.js,
 * so it must stay one export that uses nothing outside itself.
 * @param {ReturnType<typeof import('../redact/masker.js').masker>} redact The rule for secret-looking strings.
 */
export function secretRule(redact) {
  /** @type {(...alternatives: string[]) => RegExp} */
  const anyOf = (...alternatives) => new RegExp(alternatives.join('|'));

  // These match a name as `wordsOf` gives it.
  const CREDENTIAL = anyOf(
    'token(?!s|i[sz])|secret(?!ar)|passw|pwd|pass ?(phrase|code)|credential|csrf|xsrf|authorization|nonce|jwt',
    '^(pass|pw|session|cookies?)$|session ?(id|key|cookie)|cookie (header|value)',
    '(api|access|private|recovery|licen[cs]e|encryption|signing|ssh) ?key|(seed|recovery) phrase|mnemonic',
    'kennwort|contraseña|mot de passe|\\bsenha\\b|пароль|密码|パスワード',
  );
  const CODE_OR_CARD = anyOf(
    '\\b(t?otp|2 ?fa|mfa|cv[cv]|csc|ssn)\\b|one ?time ?(code|pin)|two (factor|step)|authenticator|social security',
    '(verif\\w*|confirmation|security|auth\\w*|access|log ?in|sign ?in|sms|backup|recovery|reset|activation) ?code',
    'security answer|bestätigungscode|código de verifica|code de vérification|验证码',
    '^(your |new |current |enter |confirm )*pin$',
    '(cc|card) ?(num|no\\b)|^(credit|debit) ?card$',
  );
  /** These also name ordinary things, as in "Pin to top" and "Card title", so the value must be a number. */
  const NUMBER_NAME = anyOf(
    '\\bpin\\b(?! (to|at|count|position))|\\b(card|cc|creditcard)$',
    '^((enter|type|your|the|e ?mail|phone|(\\d|four|six|eight) digit) )*code( here)?$',
    '\\bcode\\b.*\\b(sent|texted|emailed|received|from your)\\b|\\b(sent|texted|emailed)\\b.*\\bcode\\b',
  );
  /** In India a postcode is a "PIN code". */
  const POSTCODE = /post(al)? ?code|\bzip/;
  const TEXT_INPUT = 'input:is(:not([type]),[type=text],[type=tel],[type=number],[type=password],[type=search])';
  /** A code is split over at least this many boxes. */
  const MIN_BOXES = 4;

  /**
   * What has been seen in this document. Every copy of this rule there shares it.
   * @typedef {{ passwords: WeakSet<Element>, typed: Map<Element, string>, echo?: RegExp }} Seen
   */
  const shared = /** @type {Record<symbol, Seen | undefined>} */ (globalThis);
  const key = Symbol.for('gloss.secrets');
  shared[key] ??= { passwords: new WeakSet(), typed: new Map() };
  const seen = shared[key];

  /** "otpCode" and "OTP_CODE:" both give "otp code". @param {string | null | undefined} name */
  const wordsOf = (name) =>
    (name ?? '')
      .replace(/([a-z])([A-Z\d])/g, '$1 $2')
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim()
      .toLowerCase();

  /** The names that a person reads, and those that only the code has. @param {Element} element */
  function namesOf(element) {
    const { labels, ariaLabelledByElements } = /** @type {Partial<HTMLInputElement>} */ (element);
    // A component takes the name for the plain field inside it.
    const { host } = /** @type {Partial<ShadowRoot>} */ (element.getRootNode());
    const shown = [
      element.getAttribute('aria-label'),
      host?.getAttribute('label'),
      ...[...(labels ?? []), ...(ariaLabelledByElements ?? [])].map((label) => label.textContent),
    ];
    const internal = [
      ...['type', 'autocomplete', 'name', 'id', 'placeholder'].map((name) => element.getAttribute(name)),
      ...['type', 'autocomplete', 'name'].map((name) => host?.getAttribute(name)),
    ];
    return { shown: shown.map(wordsOf).filter(Boolean), internal: internal.map(wordsOf).filter(Boolean) };
  }

  /** @type {(element: Element, value: string) => boolean} */
  function isNamedSecret(element, value) {
    const { shown, internal } = namesOf(element);
    const all = [...shown, ...internal];
    if (all.some((name) => CREDENTIAL.test(name))) return true;
    // "Two-factor method" offers a choice, and holds no code.
    if (element.matches('select,[type=checkbox],[type=radio]') || all.some((name) => POSTCODE.test(name))) return false;
    if (all.some((name) => CODE_OR_CARD.test(name))) return true;
    // The label decides, since "Promo code" and "Country" may both have name=code.
    return /^\d[\d -]*$/.test(value) && (shown.length > 0 ? shown : internal).some((name) => NUMBER_NAME.test(name));
  }

  /** Whether a whole value is a card's number, a provider's key, or a long random string. @param {string} value */
  function isShapedSecret(value) {
    if (value.length < 10) return false;
    if (redact.secrets(value, value.length) === '***' || /^(?=.*[a-f])[\da-f]{32,}$/i.test(value)) return true;
    // Words in camel case have longer humps.
    const humps = /^(?=.*\d)[\w+/=-]{32,}$/.test(value) && value.match(/[A-Z]+[a-z]*|[a-z]+|\d+/g);
    return !!humps && /[a-z]/.test(value) && /[A-Z]/.test(value) && value.length / humps.length < 3.5;
  }

  /** Whether a field is one of a row of boxes that a code or a card's number is split over. @param {Element} field */
  function isBox(field) {
    if (!(field instanceof HTMLInputElement) || !field.matches(TEXT_INPUT) || field.value.length > 4) return false;
    let row = field.parentElement;
    for (let up = 0; row && up < 3 && row.querySelectorAll(TEXT_INPUT).length < MIN_BOXES; up++)
      row = row.parentElement;
    const boxes = /** @type {HTMLInputElement[]} */ ([...(row?.querySelectorAll(TEXT_INPUT) ?? [])]);
    if (!row || boxes.length < MIN_BOXES) return false;
    if (field.maxLength === 1) return boxes.filter((box) => box.maxLength === 1).length >= MIN_BOXES - 1;
    // The fields of a form differ in their attributes, or have labels of their own.
    const isAlike = (/** @type {HTMLInputElement} */ box) =>
      box.type === field.type && box.className === field.className && box.maxLength === field.maxLength;
    const isLabelled = (/** @type {HTMLInputElement} */ box) => !!box.labels?.length || box.placeholder.length > 4;
    if (boxes.length > 12 || !boxes.every(isAlike) || boxes.slice(1).some(isLabelled)) return false;
    const group = row.closest('fieldset,[role=group]');
    const titles = [group?.querySelector('legend'), row.querySelector('label'), row.previousElementSibling];
    const names = [group?.ariaLabel, row.getAttribute('id'), row.getAttribute('class')]
      .concat(titles.map((title) => title?.textContent?.slice(0, 100)))
      .map(wordsOf);
    return (
      names.some((name) => CODE_OR_CARD.test(name) || NUMBER_NAME.test(name)) ||
      boxes.some((box) => isNamedSecret(box, '0') || /\bdigit \d/.test(namesOf(box).shown.join()))
    );
  }

  /** @param {string} text */
  const withoutEchoes = (text) => (seen.echo ? text.replace(seen.echo, '***') : text);

  const secret = {
    /** The fields that have been seen to be password fields. */
    passwords: seen.passwords,

    /**
     * Whether the name of an attribute or a key suggests a credential.
     * @param {string} name
     */
    isName: (name) =>
      /cookie|session/i.test(name) || CREDENTIAL.test(wordsOf(name)) || CODE_OR_CARD.test(wordsOf(name)),

    /**
     * Whether the element's value, typed or in an attribute, is secret. It stays so while "show password" is on.
     * @param {Element} element
     * @returns {boolean}
     */
    inValue(element) {
      if (element.matches('input:is([type=submit],[type=button],[type=reset])')) return false;
      if (element.matches('[type=password]')) seen.passwords.add(element);
      if (seen.passwords.has(element) || element.matches('[type=hidden]') || secret.isMasked(element)) return true;
      const value = element.matches('textarea,input:not([type=checkbox],[type=radio])')
        ? /** @type {HTMLInputElement} */ (element).value.trim()
        : '';
      // What is left of a secret after Backspace no longer has its shape.
      if (value && seen.typed.get(element)?.startsWith(value)) return true;
      return isNamedSecret(element, value) || isShapedSecret(value) || isBox(element);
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
    isMasked: (element) =>
      /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security')),

    /**
     * Remembers what was typed into a secret field, so that it is masked where the page shows it again.
     * @param {Element} field
     * @param {string} value
     */
    noteTyped(field, value) {
      if (!value || !seen.typed.get(field)?.startsWith(value.trim())) seen.typed.set(field, value.trim());
      // A password such as "admin" is also an ordinary word, and a short code an ordinary number.
      const distinct = [...seen.typed.values()].filter((one) => /^(?=.*\d).{6,200}$/.test(one));
      const escaped = (/** @type {string} */ one) => one.replace(/[^\p{L}\d]/u, '\\$&');
      const patterns = distinct.map((one) => [...one.replace(/[\s-]/g, '')].map(escaped).join('[\\s-]*'));
      seen.echo = patterns.length > 0 ? new RegExp(`(?<!\\d)(?:${patterns.join('|')})(?!\\d)`, 'g') : undefined;
    },

    /**
     * Whether the element shows only a secret that was typed, as a row of boxes drawn over a hidden field does.
     * @param {Element} element
     */
    isEcho: (element) => !!seen.echo && withoutEchoes(element.textContent?.trim().slice(0, 1000) ?? '') === '***',

    /**
     * The start of a page's text, without its secrets. The caller then cuts it to `limit` characters.
     * @type {(text: string, limit: number) => string}
     */
    mask: (text, limit) => withoutEchoes(redact.secrets(text, limit)),

    /**
     * Like `mask`, for what a field holds, where a label is enough to mark a credential.
     * @type {(text: string, limit: number) => string}
     */
    maskTyped: (text, limit) => withoutEchoes(redact.typed(text, limit)),
  };
  return secret;
}
