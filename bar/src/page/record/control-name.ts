// Finds the control that was pressed, and the name that a person would use for it.
import { countUpTo } from '../../anchor/excerpt';
import { secret } from '../../anchor/secret';
import { cut, oneLine } from '../../anchor/text';
import { isShown } from '../dom/bounds';
import { CONTROLS } from '../dom/control';
import { visibleText } from '../dom/text';
import { hostOf, type Tree } from '../dom/tree';

const MAX_NAME = 60;
/** An element with more descendants than this is a page section, so its content is not used as its name. */
const MAX_NAMED = 60;
const FIELDS = 'input,textarea,select,:read-write';

/**
 * The control that contains `hit`. Failing that, the outermost ancestor with the same pointer cursor, or else `hit`.
 */
export function controlAround(tree: Tree, hit: Element): Element {
  const around = tree.ancestry(hit);
  const control = around.find((one) => one.matches(CONTROLS));
  const box = control instanceof HTMLLabelElement ? control.control : null;
  if (box?.matches('[type=checkbox],[type=radio]') && isShown(box) && box.offsetWidth > 4) return box;
  if (control) return control;
  const plain = around.findIndex((one) => getComputedStyle(one).cursor !== 'pointer');
  const clickable = around.slice(0, Math.max(plain, 0));
  // In a clickable row, an icon or a labelled child may have its own action.
  const own = clickable.find((one) => one.matches('svg,[onclick],[tabindex],[aria-label],[title]'));
  return own ?? clickable.at(-1) ?? hit.closest('svg') ?? hit;
}

/** A label's text, without the text of any field inside it. */
function labelText(tree: Tree, label: Element): string {
  if (!label.querySelector(FIELDS)) return secret.inText(label) ? '' : visibleText(tree, label);
  const words = [...label.childNodes].map((node) => {
    if (node instanceof Element) return node.matches(FIELDS) ? '' : labelText(tree, node);
    return node instanceof Text ? node.data : '';
  });
  return words.join(' ');
}

export function controlName(tree: Tree, control: Element): string {
  const { labels, ariaLabelledByElements } = control as Partial<HTMLInputElement>;
  const isField = control.matches(FIELDS) && !control.matches('[type=submit],[type=button],[type=reset]');
  const isSmall = countUpTo(control, MAX_NAMED) <= MAX_NAMED;
  const inner = isSmall ? control.querySelector('[aria-label],[alt],title') : null;
  const names = [
    () => control.getAttribute('aria-label'),
    () => [...(ariaLabelledByElements ?? labels ?? [])].map((label) => labelText(tree, label)).join(' '),
    () => !isField && isSmall && (control.matches('label') ? labelText : visibleText)(tree, control),
    ...['placeholder', 'title', 'alt'].map((name) => () => control.getAttribute(name)),
    () => !isField && inner && (inner.getAttribute('aria-label') ?? inner.getAttribute('alt') ?? inner.textContent),
    () => hostOf(control)?.getAttribute('label') ?? control.getAttribute('name'),
  ];
  for (const name of names) {
    const text = oneLine(name() || '');
    if (text) return cut(secret.mask(text, MAX_NAME), MAX_NAME);
  }
  return '';
}
