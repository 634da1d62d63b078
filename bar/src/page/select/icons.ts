// Picks the button when the reviewer points at its icon, instead of one of the icon's shapes.
import { boxOf } from '../dom/bounds';
import type { Tree } from '../dom/tree';

const ROLES = 'button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch'.split(' ');
export const CONTROL = `button,a[href],summary,label,option,${ROLES.map((role) => `[role=${role}]`)}`;
/** A bigger drawing may be a chart, whose shapes are worth picking. */
const MAX_ICON_PX = 48;
/** A link or label that is taller than this is a card, so pointing at its icon does not pick it. */
const MAX_CONTROL_PX = 96;

/** If `hit` is part of an icon, returns the icon's control, or else the whole icon. Otherwise returns `hit`. */
export function wholeControl(tree: Tree, hit: Element): Element {
  const icon = drawingAround(hit) ?? (isGlyph(hit) ? hit : undefined);
  if (!icon || (hit.matches(CONTROL) && hit !== icon)) return hit;
  const control = tree.ancestry(icon).find((one) => one.matches(CONTROL));
  if (control && boxOf(control).height <= MAX_CONTROL_PX && boxOf(icon).height <= MAX_CONTROL_PX) return control;
  const { width, height } = boxOf(icon);
  return Math.max(width, height) <= MAX_ICON_PX ? icon : hit;
}

/** The outermost `<svg>` that the element is a part of. */
function drawingAround(element: Element): Element | undefined {
  if (!(element instanceof SVGElement)) return undefined;
  return element.ownerSVGElement ? drawingAround(element.ownerSVGElement) : element;
}

/** Whether it is a picture, an empty box that CSS draws in, or an icon font's ligature. */
const isGlyph = (element: Element) =>
  element.ariaHidden === 'true' ||
  (element.matches('img,i,span') && !element.textContent?.trim()) ||
  /^[^,]*(icon|symbols)/i.test(getComputedStyle(element).fontFamily);
