// Field operations that a copy does by script, because real input cannot do them.

export const focus = (element: Element) => (element as Partial<HTMLElement>).focus?.({ preventScroll: true });

/** Focuses a field and selects its contents, so that typing replaces them. */
export function selectContents(field: Element): void {
  focus(field);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
}

/** A value that the field's validation is likely to accept. No server sees it, because the response is recorded. */
export function madeUpSecret(field: Element, digits?: number): string {
  // These are well-known test card numbers.
  if (digits) return digits === 15 ? '378282246310005' : '42'.repeat(digits).slice(0, digits);
  const { type, inputMode, autocomplete = '', maxLength = -1, minLength = -1 } = field as Partial<HTMLInputElement>;
  const isCard = autocomplete.includes('cc-number');
  const isNumber = /^(number|tel|numeric)$/.test(inputMode || `${type}`) || /cc-|one-time-code/.test(autocomplete);
  const isShort = maxLength > 0 && maxLength <= 8;
  if (isCard || isNumber || isShort) return '42'.repeat(8).slice(0, isCard ? 16 : isShort ? maxLength : 6);
  return 'Made-up-Passw0rd'.padEnd(minLength, '!');
}

/** Selects the only option labelled `shown`, or else the options with `values`. Returns false if they are missing. */
export function choose(field: Element, shown: string, values: string[] = []): boolean {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    const byValue = options.filter(({ value }) => values.includes(value));
    const byLabel = options.filter(({ label }) => label === shown);
    const chosen = byLabel.length === 1 ? byLabel : byValue;
    if (chosen.length < values.length) return false;
    for (const option of options) option.selected = chosen.includes(option);
  } else if (field.matches('textarea,input:not([type=file])')) (field as HTMLInputElement).value = shown;
  else return false;
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}
