// Reads a pinned element's appearance, and compares it with the one that its pin stores.
import { countUpTo } from '../../anchor/excerpt';
import type { Part } from '../../anchor/stored';
import { cut } from '../../anchor/text';
import { rootElement } from '../../document';
import type { Difference, Pin } from '../../protocol';
import { boundsOf, boxOf } from '../dom/bounds';
import { centre, contains, fractionOf, type Point } from '../dom/box';
import { boxOfPart } from '../dom/part';
import { visibleText } from '../dom/text';
import { rootOf, type Tree } from '../dom/tree';
import { elementsWithin } from '../dom/within';
import { outcomeOf } from './outcome';
import { type Appearance, hasMoved, pinChanges } from './pin-changes';
import { atRest, readItems } from './read';
import { fitted, pack } from './snapshot';
import { spacingOf } from './spacing';

const MAX_ELEMENTS = 60;
const MAX_TEXT = 600;
/** Together with the text, this stays below the storage limit in sessions/notepin.go. */
const MAX_BYTES = 12_000;
/** If an element contains more elements than this, only the text of its first descendants is read. */
const MAX_READ_WHOLE = 2000;

export function appearanceOf(tree: Tree, element: Element, part?: Part, pointer?: Point): Appearance {
  const isArea = !!part && 'area' in part;
  const shown = boxOfPart(element, part);
  const { visible } = boundsOf(tree, element, shown);
  const elements = elementsWithin(tree, element, isArea ? shown : boxOf(element), MAX_ELEMENTS);
  const leaves = elements.filter((one) => one.childElementCount === 0 && contains(shown, centre(boxOf(one))));
  const isReadWhole = !isArea && countUpTo(element, MAX_READ_WHOLE) <= MAX_READ_WHOLE;
  const text = (isReadWhole ? [element] : leaves).map((one) => visibleText(tree, one, MAX_TEXT)).filter(Boolean);
  const isOnIt = pointer && contains(boxOf(element), pointer);
  return {
    text: cut(text.join(' '), MAX_TEXT),
    items: fitted(pack(readItems(tree, elements).items), MAX_BYTES),
    pointer: isOnIt ? fractionOf(boxOf(element), pointer) : undefined,
    cut: !visible || visible.width < shown.width - 1 || visible.height < shown.height - 1 || undefined,
    ...(!isArea && element !== rootElement() && atRest([rootOf(element)], () => measure(tree, element))),
  };
}

function measure(tree: Tree, element: Element): Pick<Appearance, 'size' | 'spacing'> {
  const { width, height } = boxOf(element);
  // Use the layout size, because a hover style may have scaled the element.
  const { offsetWidth = width, offsetHeight = height } = element as Partial<HTMLElement>;
  const isTransformed = (one: Element) => {
    const { transform, translate, scale } = getComputedStyle(one);
    return [transform, translate, scale].some((value) => value !== 'none');
  };
  return {
    size: { width: offsetWidth || width, height: offsetHeight || height },
    spacing: isTransformed(element) ? undefined : spacingOf(tree, element),
  };
}

/** A pin's stored appearance. Old pins have none. */
export const storedAppearance = (stored: unknown) =>
  Array.isArray((stored as Appearance | undefined)?.items) ? (stored as Appearance) : undefined;

/** The parts of a pin that its element is compared with. */
export type Expected = Pick<Pin, 'appearance' | 'goal'>;

export function differenceOf(tree: Tree, element: Element, part: Part | undefined, expected?: Expected): Difference {
  const then = storedAppearance(expected?.appearance);
  const now = { ...appearanceOf(tree, element, part), pointer: then?.pointer };
  // A stored text near the limit may have been truncated. Allow one character for trimming after the truncation.
  const wholeText = then && then.text.length < MAX_TEXT - 1 ? then.text : undefined;
  return {
    appearance: now,
    ...(then && { ...pinChanges(then, now), moved: hasMoved(then, now) }),
    ...(expected?.goal && outcomeOf(tree, element, expected.goal, wholeText)),
  };
}
