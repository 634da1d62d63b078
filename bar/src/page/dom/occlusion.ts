// Detects whether another page element covers an element, so that a picture of it would show the cover instead.
import type { Box } from '../../protocol';
import { isShown } from './bounds';
import { centre, type Point } from './box';
import { isSolid, paints } from './hit-test';
import { rootOf, type Tree } from './tree';

const DIALOGS = 'dialog,:popover-open,[role=dialog],[role=alertdialog],[role=menu],[aria-modal=true]';
/** The distance from a corner, in px, that is enough to be inside a rounded border. */
const CORNER_INSET = 6;

const floats = (element: Element) =>
  element.matches(':modal,:popover-open') || /fixed|sticky/.test(getComputedStyle(element).position);

/** Whether the element is an overlay that has no dialog role or fixed position. */
const isSheet = (element: Element) => getComputedStyle(element).position === 'absolute' && isSolid(element);

function samples(box: Box): Point[] {
  // Test only the centre of a tall element, because a header nearly always covers part of it.
  if (box.height > innerHeight / 2) return [centre(box)];
  const corners = [0.1, 0.9].flatMap((x) =>
    [0.1, 0.9].map((y) => ({ x: box.x + x * box.width, y: box.y + y * box.height })),
  );
  return [centre(box), ...corners];
}

/**
 * `covers` are the elements drawn over `element` at a point. `layers` are the covers and their ancestors, except for
 * the ancestors of `element`.
 */
function coversAt(tree: Tree, element: Element, { x, y }: Point): { covers: Element[]; layers: Element[] } {
  const around = tree.ancestry(element);
  const stack = rootOf(element)
    .elementsFromPoint(x, y)
    .filter((other) => !tree.owns(other));
  const own = stack.findIndex((other) => around.includes(other) || tree.ancestry(other).includes(element));
  const covers = stack.slice(0, own < 0 ? undefined : own).filter((other) => isShown(other) && paints(other));
  return { covers, layers: covers.flatMap((cover) => tree.ancestry(cover)).filter((one) => !around.includes(one)) };
}

/** A header or dialog counts if it covers any part of `box`. Other elements, such as a badge, must cover all of it. */
export function isCovered(tree: Tree, element: Element, box: Box): boolean {
  const found = samples(box).map((point) => coversAt(tree, element, point));
  return found.some(({ layers }) => layers.some(floats)) || found.every(({ covers }) => covers.some(isSolid));
}

/**
 * Whether a marker on the top right corner of `box` would seem to belong to something that lies over the element.
 * A fixed header over the corner alone does not count, or a tall element would lose its marker as the page scrolls.
 */
export function isCornerCovered(tree: Tree, element: Element, box: Box): boolean {
  const inset = Math.min(CORNER_INSET, box.width / 2, box.height / 2);
  const { covers, layers } = coversAt(tree, element, { x: box.x + box.width - inset, y: box.y + inset });
  if (layers.some((layer) => layer.matches(DIALOGS))) return true;
  if (covers.length === 0) return false;
  const middle = coversAt(tree, element, centre(box));
  return (
    (layers.some(floats) && middle.layers.some(floats)) ||
    covers.some((one) => isSheet(one) && middle.covers.includes(one))
  );
}

/** Whether a modal dialog lies over all the rest of the page. */
export const isModalOpen = () => [...document.querySelectorAll(':modal,[aria-modal=true]')].some(isShown);
