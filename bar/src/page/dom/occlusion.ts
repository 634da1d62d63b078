// Whether something of the page's lies over an element, so that its picture would show that instead.
import type { Box } from '../../protocol';
import { centre, type Point } from './box';
import { isSolid, paints } from './hit-test';
import { isShown } from './place';
import { rootOf, type Tree } from './tree';

const floats = (element: Element) =>
  element.matches(':modal,:popover-open') || /fixed|sticky/.test(getComputedStyle(element).position);

function samples(box: Box): Point[] {
  // A header nearly always lies over some of a tall element.
  if (box.height > innerHeight / 2) return [centre(box)];
  const corners = [0.1, 0.9].flatMap((x) =>
    [0.1, 0.9].map((y) => ({ x: box.x + x * box.width, y: box.y + y * box.height })),
  );
  return [centre(box), ...corners];
}

/** A header or a dialog over any of `box` covers it. Other things, such as a badge, must hide all of it. */
export function isCovered(tree: Tree, element: Element, box: Box): boolean {
  const around = tree.ancestry(element);
  const isOwn = (other: Element) => around.includes(other) || tree.ancestry(other).includes(element);
  const covers = samples(box).map(({ x, y }) => {
    const stack = rootOf(element)
      .elementsFromPoint(x, y)
      .filter((other) => !tree.owns(other));
    const own = stack.findIndex(isOwn);
    return stack.slice(0, own < 0 ? undefined : own).filter((other) => isShown(other) && paints(other));
  });
  const isFloating = (cover: Element) => tree.ancestry(cover).some((one) => !around.includes(one) && floats(one));
  return covers.flat().some(isFloating) || covers.every((over) => over.some(isSolid));
}
