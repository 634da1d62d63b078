import { secret } from '../../anchor/secret';
import { cut, oneLine } from '../../anchor/text';
import type { Tree } from './tree';

const MAX_TEXT = 80;

/** The element's visible text on one line, for a pin's `text`. Secrets are left out. */
export const visibleText = (tree: Tree, element: Element, limit = MAX_TEXT): string =>
  cut(secret.mask(oneLine(read(tree, element, limit)), limit), limit).trimEnd();

function read(tree: Tree, element: Element, limit: number): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (/^(checkbox|radio|range|color|file|hidden|image)$/.test(element.type)) return '';
    return (!secret.inText(element) && secret.maskTyped(element.value, limit)) || element.placeholder;
  }
  if (secret.inText(element)) return '';
  // innerText omits hidden text, but it stops at shadow roots and slots, includes the text of secret editors, and does
  // not exist on SVG elements.
  const piecemeal = tree.shadow(element) || element.matches('slot,:has(slot,[contenteditable])');
  // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must be left out
  const shown = !piecemeal && (element as Partial<HTMLElement>).innerText?.trim();
  if (shown) return element.matches(':read-write') ? secret.maskTyped(shown, limit) : shown;

  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  let text = '';
  for (const node of slotted.length > 0 ? slotted : (tree.shadow(element) ?? element).childNodes) {
    if (oneLine(text).length > limit) break;
    if (node instanceof Text && getComputedStyle(element).visibility === 'visible') text += node.data;
    if (!(node instanceof Element) || tree.owns(node) || node.matches('title,desc,style,script')) continue;
    const { display } = getComputedStyle(node);
    const gap = /^(inline|contents)/.test(display) ? '' : ' ';
    if (display !== 'none') text += gap + read(tree, node, limit) + gap;
  }
  return text;
}
