// The positions of elements in this document's viewport, and how much of each is visible.
import { rootElement, viewportBox } from '../../document';
import type { Box } from '../../protocol';
import type { Bounds } from '../surface';
import { intersect, plain } from './box';
import type { Tree } from './tree';

/** A box larger than any viewport. */
const EVERYWHERE: Box = { x: -1e6, y: -1e6, width: 2e6, height: 2e6 };

export const isShown = (element: Element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

export const hasNoBox = (element: Element) => getComputedStyle(element).display === 'contents';

/** The element's box, or the box of its contents if it has `display: contents`. */
export function boxOf(element: Element): Box {
  const box = element.getBoundingClientRect();
  if (box.width > 0 || !hasNoBox(element)) return plain(box);
  const contents = new Range();
  contents.selectNodeContents(element);
  return plain(contents.getBoundingClientRect());
}

/** The box inside the borders and scrollbars, and how transforms and zoom have scaled it. */
export function clientBox(element: Element): Box & { scale: number } {
  const { x, y, width } = element.getBoundingClientRect();
  const scale = width / (element as HTMLElement).offsetWidth || 1;
  return {
    x: x + element.clientLeft * scale,
    y: y + element.clientTop * scale,
    width: element.clientWidth * scale,
    height: element.clientHeight * scale,
    scale,
  };
}

/** A cache of clip areas, by `position` and ancestor. Pins share most of them. It is valid until the layout changes. */
export type Clips = Record<string, Map<Element, Box | null>>;

/** The position and visible part of `box`, which is the element's box or a part of it. */
export function boundsOf(tree: Tree, element: Element, box = boxOf(element), clips: Clips = {}): Bounds {
  const viewport = viewportBox();
  const inView = box.width + box.height > 0 && intersect(box, viewport);
  if (!inView || !(isShown(element) || hasNoBox(element))) return { box, visible: null };
  const clip = clipAround(tree, element, getComputedStyle(element).position, clips);
  const width = Math.min(box.width, viewport.width, clip?.width ?? 0);
  const height = Math.min(box.height, viewport.height, clip?.height ?? 0);
  const room = width < box.width || height < box.height ? { width, height } : undefined;
  return { box, visible: intersect(inView, clip), room };
}

/** The area to which the ancestors of `inner` clip a descendant with this `position`. */
function clipAround(tree: Tree, inner: Element, position: string, clips: Clips): Box | null {
  const parent = tree.parent(inner);
  if (!parent || parent === rootElement() || inner.matches(':modal,:popover-open')) return EVERYWHERE;
  // An open select's list is in the top layer, inside the browser's own shadow root.
  if (parent.matches('select:open')) return EVERYWHERE;
  clips[position] ??= new Map();
  let clip = clips[position].get(parent);
  if (clip === undefined) {
    const style = getComputedStyle(parent);
    clip = holds(style, position)
      ? intersect(clipOf(parent, style), clipAround(tree, parent, style.position, clips))
      : clipAround(tree, parent, position, clips);
    clips[position].set(parent, clip);
  }
  return clip;
}

/** Whether an ancestor with this style contains, and so may clip, a descendant with this `position`. */
function holds(style: CSSStyleDeclaration, position: string): boolean {
  if (style.display === 'contents') return false;
  if (position !== 'fixed' && (position !== 'absolute' || style.position !== 'static')) return true;
  const effects = [style.transform, style.translate, style.scale, style.rotate, style.filter, style.backdropFilter];
  return (
    effects.some((effect) => effect !== 'none') ||
    /transform|paint|layout|strict|content/.test(style.willChange + style.contain)
  );
}

function clipOf(element: Element, style: CSSStyleDeclaration): Box {
  const clip = { ...EVERYWHERE };
  const contained = /paint|strict|content/.test(style.contain);
  if (style.overflow === 'visible' && !contained) return clip;
  // The body's overflow is the viewport's unless the root has its own.
  if (element === document.body && getComputedStyle(rootElement()).overflow === 'visible') return clip;
  if (!(element instanceof HTMLElement)) return element.localName === 'svg' ? boxOf(element) : clip;
  if (/^(inline|table-row.*)$/.test(style.display)) return clip;
  const { x, y, width, height } = clientBox(element);
  if (contained || style.overflowX !== 'visible') Object.assign(clip, { x, width });
  if (contained || style.overflowY !== 'visible') Object.assign(clip, { y, height });
  return clip;
}

/** Converts a box from a frame's viewport coordinates to this document's. */
export function boxInParent(frame: Element, box: Box): Box {
  const { x, y, scale } = clientBox(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + (Number.parseFloat(paddingLeft) + box.x || 0) * scale,
    y: y + (Number.parseFloat(paddingTop) + box.y || 0) * scale,
    width: box.width * scale,
    height: box.height * scale,
  };
}

export function boundsInParent<T extends Bounds>(tree: Tree, frame: Element, bounds: T): T {
  const visible = bounds.visible && boundsOf(tree, frame, boxInParent(frame, bounds.visible)).visible;
  return { ...bounds, box: boxInParent(frame, bounds.box), visible };
}
