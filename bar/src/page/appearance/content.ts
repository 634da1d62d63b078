// How much of a page's content is left.
import type { Reading } from './read';
import type { Item } from './snapshot';

/** A page with fewer texts and images than this may be empty just because a comment asked to remove them. */
const MIN_CONTENT = 3;
const [MOSTLY_LOST, PARTLY_LOST] = [0.2, 0.6];
const PICTURES = ['img', 'svg', 'video', 'canvas', 'input'];
const ERROR_WORDS = /\b(went wrong|error|exception|crashed|oops|failed to (load|render))\b/i;

const isContent = ({ words, tag }: Item) => !!words || PICTURES.includes(tag);

/** The number of texts and pictures in the page now, as a fraction of the earlier number, capped at 1. */
export function contentKept(then: Item[], now: Item[]): number {
  const [had, has] = [then.filter(isContent), now.filter(isContent)];
  return had.length < MIN_CONTENT ? 1 : Math.min(1, has.length / had.length);
}

/** Whether most of a page's texts have gone. */
export function isOtherPage(then: Item[], now: Item[]): boolean {
  const [had, has] = [then.filter(({ gist }) => gist), new Set(now.map(({ gist }) => gist))];
  return had.length >= MIN_CONTENT && had.filter(({ gist }) => has.has(gist)).length < had.length / 4;
}

/** Whether `main`, or the element that an app is mounted in, is still there with nothing in it. */
function hasEmptyRoot(then: Item[]): boolean {
  const held = then.map((item) => Number(isContent(item)));
  for (const [i, { parent }] of [...then.entries()].reverse())
    if (parent >= 0) held[parent] = (held[parent] ?? 0) + (held[i] ?? 0);
  return then.some(({ tag, key, parent }, i) => {
    const mount = key && then[parent]?.tag === 'body' ? document.getElementById(key) : null;
    const root = tag === 'main' ? document.querySelector('main') : mount;
    const isEmpty = root && !root.textContent?.trim() && !root.querySelector(PICTURES.join()) && !root.shadowRoot;
    return isEmpty && (held[i] ?? 0) >= MIN_CONTENT;
  });
}

/** Whether the page's content is now empty, nearly empty, or replaced by an error message. */
export function isWrecked(then: Item[], { items, elements }: Reading): boolean {
  const kept = contentKept(then, items);
  if (kept >= PARTLY_LOST) return false;
  const old = new Set(then.map(({ gist }) => gist));
  const texts = items.flatMap(({ gist }, i) => (gist ? { isOld: old.has(gist), element: elements[i] } : []));
  return (
    hasEmptyRoot(then) ||
    (kept < MOSTLY_LOST && !texts.some(({ isOld }) => isOld)) ||
    texts.some(({ isOld, element }) => !isOld && ERROR_WORDS.test(element?.textContent ?? ''))
  );
}
