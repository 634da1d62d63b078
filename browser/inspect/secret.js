/**
 * Decides which of a page's elements hold a secret. The bar imports this, and markup.go pastes it in front of
 * markup.js, so it must stay a single export with no dependencies.
 * @param {ReturnType<typeof import('../redact/masker.js').masker>} redact The rule for secret-looking strings.
 */
export function secretRule(redact) {
  /** @type {(...alternatives: string[]) => RegExp} */
  const anyOf = (...alternatives) => new RegExp(alternatives.join('|'));

  // These match a name as `spellingsOf` gives it.
  const CREDENTIAL = anyOf(
    'token|secret|passw|pwd|pass ?(word|phrase|code)|credential|csrf|xsrf|cookie|authorization|nonce|jwt|session',
    '^(pass|pw)$|(api|access|private|recovery|licen[cs]e|encryption|signing|ssh) ?key|(seed|recovery) phrase|mnemonic',
    'kennwort|contraseña|mot de passe|\\bsenha\\b|пароль|密码|パスワード',
  );
  /** Phrases in which a word such as "token" or "session" does not mean a credential. */
  const ORDINARY_USE = new RegExp(
    anyOf(
      '(max|maximum|min|input|output|total) ?tokens|tokens? ?(limit|count|budget)|tokeni[sz]|secretar',
      'sessions? ?(title|name|date|time|length|duration|type|notes|description)|cookies? ?(banner|consent|policy)',
    ),
    'g',
  );
  const CODE_OR_CARD = anyOf(
    '(?<![a-z])(t?otp|2 ?fa|mfa|cv[cv]|csc|ssn)(?![a-z])|one ?time ?(code|pin)|two (factor|step)|authenticator',
    '(verif\\w*|security|auth(entication|ori[sz]ation)?|access|log ?in|sign ?in|sms|backup|recovery|reset|activation) ?code',
    'social security|security answer|bestätigungscode|código de verifica|code de vérification|验证码',
    '^(your |new |current |enter |confirm )*pin$',
    '(cc|card) ?(num|no\\b|csc)|card (verification|identification)|^(credit|debit) ?card$',
  );
  const CONFIRMATION = /confirmation ?code/;
  /** These also name ordinary things, as in "Pin to top" and "Card title", so the value must be a number. */
  const NUMBER_NAME = anyOf(
    '\\bpin(code)?\\b(?! (to|at|count|position))|\\b(card|creditcard)$|^cc$|verification$|^verify$',
    '^((please|enter|type|your|the|e ?mail|phone) )*code( here| below)?$|\\bdigits? code\\b',
    '\\bcode\\b.*\\b(sent|texted|emailed|received|from your)\\b|\\b(sent|texted|emailed)\\b.*\\bcode\\b',
  );
  const ORDINARY_CODE = /post(al)? ?code|\bzip|(booking|order|reservation|flight|ticket|delivery) ?confirmation/;
  const ADDRESS_PART = /\b(street|city|town|district|landmark|locality)\b|(?<!mail |ip )\baddress\b/;
  const CHECKSUM = /\b(commit|sha\d*|md ?5|hash|checksum|digest|rev|revision|ref|branch|version)\b/;
  const QUANTITY = /\b(quantit|qty|amount|count\b|score|size|stock|hours)/;
  /** The words with which one box of a code is labelled, as in "Digit 1 of 6". */
  const POSITION = /\b(please|enter|digit|character|char|box|code|of|first|second|third|fourth|fifth|sixth)\b|[\d\s]/g;
  const FIELD = 'input:not([type=hidden]),select,textarea';
  const TEXT_INPUT = 'input:is(:not([type]),[type=text],[type=tel],[type=number],[type=password],[type=search])';
  /** How many boxes a code is split over. */
  const [MIN_BOXES, MAX_BOXES] = [4, 12];

  /**
   * The secret fields and values seen in this document. All instances of this rule in the document share it.
   * @typedef {{ passwords: WeakSet<Element>, typed: Map<Element, string>, echo?: RegExp }} Seen
   */
  const shared = /** @type {Record<symbol, Seen | undefined>} */ (globalThis);
  const key = Symbol.for('gloss.secrets');
  shared[key] ??= { passwords: new WeakSet(), typed: new Map() };
  const seen = shared[key];

  /** "OTP_CODE:" gives "otp code". @param {string | null | undefined} name */
  const wordsOf = (name) =>
    (name ?? '')
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim()
      .toLowerCase();

  /**
   * Returns two spellings of a name: split at camel case (for "OTPCode"), and not split (for "APIkey").
   * @param {string | null | undefined} name
   */
  const spellingsOf = (name) =>
    [name?.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' '), name].map(wordsOf).filter(Boolean);

  /** @param {string} name */
  const isCredentialName = (name) => CREDENTIAL.test(name.replace(ORDINARY_USE, '-'));
  /** @param {string} name */
  const isCodeName = (name) =>
    CODE_OR_CARD.test(name) || (!ORDINARY_CODE.test(name) && (CONFIRMATION.test(name) || NUMBER_NAME.test(name)));

  /**
   * The few texts and elements just before a field, nearest first, back to the previous field.
   * @param {Element} field
   */
  function captionsOf(field) {
    const captions = [];
    /** @type {Node | null} */
    let inner = field;
    for (let up = 0; inner && up < 4; up++, inner = inner.parentElement) {
      for (let node = inner.previousSibling; node; node = node.previousSibling) {
        if (node instanceof Element && (node.matches(FIELD) || node.querySelector(FIELD))) return captions;
        const isText = node instanceof Text || (node instanceof Element && !node.matches('script,style'));
        if (isText && node.textContent?.trim() && captions.push(node) === 3) return captions;
      }
    }
    return captions;
  }

  /** @param {Element} field */
  const captionWords = (field) => captionsOf(field).map((node) => wordsOf(node.textContent?.slice(0, 200)));

  /** The element's visible labels, and its internal names such as its id. @param {Element} element */
  function namesOf(element) {
    const { labels, ariaLabelledByElements } = /** @type {Partial<HTMLInputElement>} */ (element);
    // The name is often on a web component, rather than on the plain field inside it.
    const { host } = /** @type {Partial<ShadowRoot>} */ (element.getRootNode());
    // A label without `for` names the field after it.
    const [before] = labels?.length === 0 && element.matches(FIELD) ? captionsOf(element) : [];
    const loose = before instanceof HTMLLabelElement && !before.control ? [before] : [];
    const shown = [
      element.getAttribute('aria-label'),
      host?.getAttribute('label'),
      ...[...(labels ?? []), ...(ariaLabelledByElements ?? []), ...loose].map((label) => label.textContent),
    ];
    const internal = [
      ...['type', 'autocomplete', 'name', 'id', 'placeholder', 'title'].map((name) => element.getAttribute(name)),
      ...['type', 'autocomplete', 'name'].map((name) => host?.getAttribute(name)),
    ];
    return { shown: shown.flatMap(spellingsOf), internal: internal.flatMap(spellingsOf) };
  }

  /** @param {Element} element */
  const allNamesOf = (element) => Object.values(namesOf(element)).flat();

  /**
   * In India a postcode is a "PIN code" or a "pincode" of six digits.
   * @type {(element: Element, names: string[], value: string) => boolean}
   */
  function isIndianPostcode(element, names, value) {
    if (!names.some((name) => /\bpin ?code\b/.test(name))) return false;
    const others = [...(element.closest('form,fieldset,body')?.querySelectorAll(FIELD) ?? [])].slice(0, 50);
    if (others.some((other) => allNamesOf(other).some((name) => ADDRESS_PART.test(name)))) return true;
    const isOneWord = /[Pp]incode/.test(`${element.getAttribute('name')} ${captionsOf(element)[0]?.textContent}`);
    return isOneWord && /^[1-9]\d{5}$/.test(value);
  }

  /** @type {(element: Element, value: string) => boolean} */
  function isNamedSecret(element, value) {
    const { shown, internal } = namesOf(element);
    const all = [...shown, ...internal];
    if (all.some(isCredentialName)) return true;
    // "Two-factor method" offers a choice, and holds no code.
    if (element.matches('select,[type=checkbox],[type=radio]')) return false;
    if (all.some((name) => CODE_OR_CARD.test(name))) return true;
    if (all.some((name) => ORDINARY_CODE.test(name)) || isIndianPostcode(element, all, value)) return false;
    if (all.some((name) => CONFIRMATION.test(name))) return true;
    // The label decides, since "Promo code" and "Country" may both have name=code.
    if (/^\d[\d -]*$/.test(value) && (shown.length > 0 ? shown : internal).some(isCodeName)) return true;
    // Nearby text is weaker evidence than a label, so the value must also look like a code.
    return shown.length === 0 && /^(?=.*\d)[a-z\d -]{4,12}$/i.test(value) && captionWords(element).some(isCodeName);
  }

  /**
   * Whether a whole value is a card's number, a provider's key, or a long random string.
   * @type {(element: Element, value: string) => boolean}
   */
  function isShapedSecret(element, value) {
    if (value.length < 10) return false;
    if (redact.secrets(value, value.length) === '***') return true;
    if (/^(?=.*[a-f])[\da-f]{32,}$/i.test(value)) return !allNamesOf(element).some((name) => CHECKSUM.test(name));
    // A random string changes between upper case, lower case and digits more often than camel case does.
    const humps = /^(?=.*\d)[\w+/=-]{32,}$/.test(value) && value.match(/[A-Z]+[a-z]*|[a-z]+|\d+/g);
    return !!humps && /[a-z]/.test(value) && /[A-Z]/.test(value) && value.length / humps.length < 3.5;
  }

  /** Whether words could label one box of a code: they name the code, a position, or nothing. @param {string} words */
  const fitsBox = (words) =>
    words.replace(POSITION, '').length <= 1 || isCodeName(words) || /\b(digit|character) \d/.test(words);

  /**
   * The short inputs next to a field, itself included, that have no labels of their own and no words between them.
   * @type {(field: HTMLInputElement, inputs: HTMLInputElement[]) => HTMLInputElement[]}
   */
  function adjacentBoxes(field, inputs) {
    // Short labels such as "S", "M" and "1" name sizes or days. A short placeholder such as "0" or "○" is allowed.
    const fitsLabel = (/** @type {string} */ label) => label.length > 2 && fitsBox(label);
    /** @param {HTMLInputElement | undefined} box */
    const isPlain = (box) =>
      !!box && box.value.length <= 4 && fitsBox(wordsOf(box.placeholder)) && namesOf(box).shown.every(fitsLabel);
    /** @param {number} i */
    const joinsPrevious = (i) =>
      isPlain(inputs[i - 1]) &&
      isPlain(inputs[i]) &&
      captionWords(/** @type {Element} */ (inputs[i])).every((words) => !words || fitsLabel(words));
    let first = inputs.indexOf(field);
    let last = first;
    while (last - first < MAX_BOXES && joinsPrevious(first)) first--;
    while (last - first < MAX_BOXES && joinsPrevious(last + 1)) last++;
    return inputs.slice(first, last + 1);
  }

  /** Whether a field is one of a row of boxes that a code or a card's number is split over. @param {Element} field */
  function isBox(field) {
    if (!(field instanceof HTMLInputElement) || !field.matches(TEXT_INPUT) || field.value.length > 4) return false;
    let row = field.parentElement;
    for (let up = 0; row && up < 3 && row.querySelectorAll(TEXT_INPUT).length < MIN_BOXES; up++)
      row = row.parentElement;
    const inputs = /** @type {HTMLInputElement[]} */ ([...(row?.querySelectorAll(TEXT_INPUT) ?? [])]);
    if (!row || inputs.length < MIN_BOXES) return false;
    if (field.maxLength === 1 && inputs.filter((box) => box.maxLength === 1).length >= MIN_BOXES - 1) return true;
    const boxes = adjacentBoxes(field, inputs);
    if (boxes.length < MIN_BOXES || boxes.length > MAX_BOXES) return false;
    const group = row.closest('fieldset,[role=group]');
    const legend = group?.querySelector('legend')?.textContent;
    const names = [group?.ariaLabel, legend, row.getAttribute('id'), row.getAttribute('class')]
      .flatMap(spellingsOf)
      .concat(captionWords(boxes[0] ?? field), boxes.flatMap(allNamesOf));
    if (names.some(isCodeName)) return true;
    const isQuantity = names.some((name) => QUANTITY.test(name)) || !!field.closest('table')?.querySelector('th');
    return !isQuantity && field.value.length === 1 && boxes.every((box) => box.value.length <= 1);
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
      spellingsOf(name).some((words) => [CREDENTIAL, CODE_OR_CARD, CONFIRMATION].some((rule) => rule.test(words))),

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
      // A partly deleted secret no longer matches the patterns, but is still secret.
      if (value && seen.typed.get(element)?.startsWith(value)) return true;
      return isNamedSecret(element, value) || isShapedSecret(element, value) || isBox(element);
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
     * Like `mask`, but for a field's value. There, a label such as "password:" is enough to identify a credential.
     * @type {(text: string, limit: number) => string}
     */
    maskTyped: (text, limit) => withoutEchoes(redact.typed(text, limit)),
  };
  return secret;
}
