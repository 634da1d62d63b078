// Finds an element whose text has changed completely. A copy replays the reviewer's steps, so its DOM has the same
// structure, and an element at exactly the same position in that structure is the same element.
import type { AnchorPath } from '../../anchor/stored';

/** Fewer levels do not identify an element. More levels are likely to include one that the fix changed. */
const [MIN_LEVELS, MAX_LEVELS] = [4, 6];

function levelOf(element: Element): string {
  const siblings = [...(element.parentElement?.children ?? [])];
  const index = siblings.indexOf(element);
  return `${CSS.escape(element.localName)}:nth-child(${index + 1}):nth-last-child(${siblings.length - index})`;
}

/** Position cannot identify a row, because the next row takes the place of a removed one. */
const isOneOfRows = (element: Element) =>
  [...(element.parentElement?.children ?? [])].some(
    (other) =>
      other !== element &&
      other.localName === element.localName &&
      other.getAttribute('class') === element.getAttribute('class'),
  );

function onlyMatch(slot: string): Element | undefined {
  const [only, another] = document.querySelectorAll(slot);
  return another ? undefined : only;
}

/** A selector that uses only the element's position: the tag and the number of siblings on each side, at each level. */
export function slotOf(element: Element): string | undefined {
  const levels: string[] = [];
  // Skip the body's children, because portals add and remove them.
  for (let one = element; one.parentElement && one.parentElement !== document.body; one = one.parentElement) {
    if (isOneOfRows(one)) return undefined;
    if (levels.unshift(levelOf(one)) === MAX_LEVELS) break;
  }
  const slot = levels.join('>');
  return levels.length >= MIN_LEVELS && onlyMatch(slot) === element ? slot : undefined;
}

/** Only for elements without an id or another key, since the key would have found them. */
export function findInSlot({ steps }: AnchorPath, slot?: string): Element | undefined {
  const keys = steps.length === 1 && steps[0]?.fingerprint?.keys;
  return slot && keys && Object.keys(keys).length === 0 ? onlyMatch(slot) : undefined;
}
