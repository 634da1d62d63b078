// Input made of untrusted events. The browser acts on few of those, so what it would do is done here.
import type { Point } from '../dom/box';
import type { Control } from '../dom/control';
import { parseKey } from '../dom/keys';
import type { Tree } from '../dom/tree';

const SPREADS = { bubbles: true, cancelable: true, composed: true, view: globalThis.window };
const pointerAt = ({ x, y }: Point) => ({
  clientX: x,
  clientY: y,
  pointerId: 1,
  pointerType: 'mouse',
  isPrimary: true,
});

export const focus = (element: Element) => (element as Partial<HTMLElement>).focus?.({ preventScroll: true });

export function simulateHover(tree: Tree, element: Element, point: Point): void {
  for (const [kind, Kind] of [
    ['pointer', PointerEvent],
    ['mouse', MouseEvent],
  ] as const) {
    element.dispatchEvent(new Kind(`${kind}over`, { ...SPREADS, ...pointerAt(point) }));
    for (const one of tree.ancestry(element).reverse()) one.dispatchEvent(new Kind(`${kind}enter`, pointerAt(point)));
    element.dispatchEvent(new Kind(`${kind}move`, { ...SPREADS, ...pointerAt(point) }));
  }
}

export function simulateClick(element: Element, point: Point, { button, clicks }: Control): void {
  const right = button === 'right';
  for (let detail = 1; detail <= (clicks ?? 1); detail++) {
    const up = { ...SPREADS, ...pointerAt(point), button: right ? 2 : 0, detail };
    const down = { ...up, buttons: right ? 2 : 1, pressure: 0.5 };
    const withMouse = element.dispatchEvent(new PointerEvent('pointerdown', down));
    if (withMouse && element.dispatchEvent(new MouseEvent('mousedown', down))) focus(element);
    element.dispatchEvent(new PointerEvent('pointerup', up));
    if (withMouse) element.dispatchEvent(new MouseEvent('mouseup', up));
    element.dispatchEvent(new PointerEvent(right ? 'contextmenu' : 'click', up));
    if (detail === 2) element.dispatchEvent(new MouseEvent('dblclick', up));
  }
}

export function simulateKey(element: Element, name: string): void {
  const press = parseKey(name);
  const code = /^[a-z]$/i.test(press.key) ? `Key${press.key.toUpperCase()}` : press.key.replace(' ', 'Space');
  if (element.dispatchEvent(new KeyboardEvent('keydown', { ...SPREADS, ...press, code }))) {
    const isEnter = press.key === 'Enter';
    if (isEnter && element.matches('button,a[href],summary,[type=submit],[type=button]'))
      (element as HTMLElement).click();
    else if (isEnter && element instanceof HTMLInputElement) element.form?.requestSubmit();
    else if (press.key === 'Escape') element.closest<HTMLDialogElement>('dialog:modal')?.requestClose();
  }
  element.dispatchEvent(new KeyboardEvent('keyup', { ...SPREADS, ...press, code }));
}

/** Focuses a field and selects what is in it, so that typing replaces that. */
export function selectContents(field: Element): void {
  focus(field);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
}

export function simulateTyping(field: Element, text: string): void {
  selectContents(field);
  // With the focus elsewhere, the text would go there.
  if (field.matches(':focus')) document.execCommand(text ? 'insertText' : 'delete', false, text);
  else choose(field, text);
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
