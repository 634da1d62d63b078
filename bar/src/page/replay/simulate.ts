// What a preview does to a field by script, where real input cannot do it.

export const focus = (element: Element) => (element as Partial<HTMLElement>).focus?.({ preventScroll: true });

/** Focuses a field and selects what is in it, so that typing replaces that. */
export function selectContents(field: Element): void {
  focus(field);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
}

/** Options are known by their values, or else by `shown`, their labels. False if the choice is not on offer. */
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
