// Finds the main elements inside a dragged area: those that a person would name to describe it.
import { type Box, MAX_TARGETS } from '../../protocol';
import { boundsOf, boxOf } from '../dom/bounds';
import { intersect } from '../dom/box';
import { paints } from '../dom/hit-test';
import { isCovered } from '../dom/occlusion';
import { FRAMES, type Tree } from '../dom/tree';
import { CONTROL } from './icons';

/** Elements that are listed as a whole, without their descendants. */
const WHOLE = `${CONTROL},input,select,textarea,h1,h2,h3,h4,h5,h6,[role=heading],img,svg,video,canvas,[role=img],${FRAMES}`;
/** The fraction of an element that must be inside the area. Drags are rarely exact. */
const MIN_SHARE_INSIDE = 0.75;
/** Anything thinner is a rule, a dot, or text for screen readers. */
const MIN_SIDE_PX = 10;

interface Thing {
  element: Element;
  /** A control, a heading or a picture. The others are cards and blocks of text. */
  whole: boolean;
  size: number;
  /** The number of listed elements that contain this one. */
  depth: number;
}

const sizeOf = (box: Box | null) => (box ? box.width * box.height : 0);

function isBlock(element: Element): boolean {
  const { display, boxShadow } = getComputedStyle(element);
  return display !== 'inline' && element.localName !== 'span' && (paints(element) || boxShadow !== 'none');
}

function thingsIn(tree: Tree, holder: Element, area: Box): Thing[] {
  const around = tree.ancestry(holder);
  const things: Thing[] = [];
  function visit(element: Element, depth: number) {
    const box = boxOf(element);
    const size = sizeOf(box);
    const inside =
      Math.min(box.width, box.height) >= MIN_SIDE_PX &&
      sizeOf(intersect(box, area)) >= MIN_SHARE_INSIDE * size &&
      !around.includes(element);
    const whole = inside && element.matches(WHOLE);
    const visible = (whole || (inside && isBlock(element))) && boundsOf(tree, element).visible;
    const listed = visible && !isCovered(tree, element, visible);
    if (listed) things.push({ element, whole, size, depth });
    if (!whole) for (const child of tree.children(element)) visit(child, listed ? depth + 1 : depth);
  }
  // Start from the root, because an element positioned over the holder may not be its descendant.
  visit(around.at(-1) ?? holder, 0);
  return things;
}

/**
 * Returns the main elements in document order. The number is limited and outer elements have priority, so that a row of
 * cards is not listed as the first card's contents. Inside a card only controls, headings and pictures are listed, and
 * only if all of them fit.
 */
export function mainThingsIn(tree: Tree, holder: Element, area: Box): Element[] {
  const room = MAX_TARGETS - 1;
  let things = thingsIn(tree, holder, area);
  let depth = 0;
  const at = (level: number) => things.filter((thing) => thing.depth === level);
  // A single panel does not identify the area, so descend to its contents.
  while (at(depth).length === 1 && at(depth + 1).length > 0) depth++;
  const outer = things.filter((thing) => thing.depth <= depth);
  const withContents = things.filter((thing) => thing.depth <= depth || thing.whole);
  if (withContents.length <= room) things = withContents;
  else {
    const best = outer.toSorted((a, b) => Number(b.whole) - Number(a.whole) || b.size - a.size).slice(0, room);
    things = outer.filter((thing) => best.includes(thing));
  }
  return things.map(({ element }) => element);
}
