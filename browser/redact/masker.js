/**
 * Applies package redact's masks in a page. The bar imports it, and script.go sends it with the inspector's functions, so
 * it must stay one export that uses nothing outside itself.
 * @typedef {{ source: string, flags: string, keep: string, luhn?: boolean, except?: string }} Mask
 * @param {{ hint: string, unmistakable: Mask[], labelled: Mask[] }} masks
 */
export function masker({ hint, unmistakable, labelled }) {
  /** How far past the truncation point the masks search, so that they match a credential which spans that point. */
  const LOOKAHEAD = 512;
  const mayHaveSecret = new RegExp(hint);

  /** @param {string} number */
  function passesLuhn(number) {
    const digits = [...number.replace(/%20|\D/g, '')].reverse().map(Number);
    return (
      digits.reduce((sum, digit, i) => sum + (i % 2 ? ((2 * digit) % 10) + Number(digit > 4) : digit), 0) % 10 === 0
    );
  }

  /** @type {(masks: Mask[]) => (text: string) => string} */
  function applying(masks) {
    const steps = masks.map(({ source, flags, keep, luhn, except }) => {
      const [pattern, exception] = [new RegExp(source, flags), except ? new RegExp(except) : undefined];
      /** @param {string} match */
      const ifSecret = (match) =>
        exception?.test(match) || (luhn && !passesLuhn(match.replace(pattern, '$2')))
          ? match
          : match.replace(pattern, keep);
      return (/** @type {string} */ text) =>
        luhn || exception ? text.replace(pattern, ifSecret) : text.replace(pattern, keep);
    });
    return (text) => steps.reduce((masked, step) => step(masked), text);
  }
  const [maskUnmistakable, maskLabelled] = [applying(unmistakable), applying(labelled)];

  /**
   * The start of a text, masked. The caller then cuts that to `limit` characters.
   * @type {(text: string, limit: number) => string}
   */
  function secrets(text, limit) {
    // A character can take two UTF-16 code units.
    const start = text.slice(0, 2 * limit + LOOKAHEAD);
    return mayHaveSecret.test(start) ? maskUnmistakable(start) : start;
  }

  /** @type {typeof secrets} */
  const typed = (text, limit) => maskLabelled(secrets(text, limit));

  return { secrets, typed };
}
