// Finds the ancestor that an element is positioned against: its containing block or scroll container.
import { rootElement } from '../document';

/** Properties that make an element the containing block of even its fixed descendants, unless they are `none`. */
const CONTAINING = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter'];
const TOP_LAYER = ':modal,:popover-open';

/** The parent in the flat tree, which follows slots and shadow hosts. */
export const parentOf = (element: Element): Element | null =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;

export function containsFixed(element: Element, style: CSSStyleDeclaration): boolean {
  const isRoot = element === rootElement();
  // Reading a transform from `style` would force a layout.
  const computed = element.computedStyleMap();
  return (
    CONTAINING.some((name) => `${computed.get(name)}` !== 'none' && !(isRoot && name.endsWith('filter'))) ||
    /layout|paint|strict|content|transform|translate|perspective|filter|preserve-3d/.test(
      style.contain + style.willChange + style.transformStyle,
    ) ||
    style.contentVisibility === 'auto'
  );
}

function scrolls(element: Element, { overflowY }: CSSStyleDeclaration): boolean {
  if (element === rootElement() || overflowY === 'visible' || overflowY === 'clip') return false;
  // The body's overflow propagates to the viewport, unless the root sets its own.
  return element !== document.body || getComputedStyle(rootElement()).overflowY !== 'visible';
}

/**
 * Returns a function that finds the ancestor that an element is positioned against, or null for the viewport. The
 * function caches its results, so create a new one for each update.
 */
export function createContainerFinder(): (element: Element, position: string) => Element | null {
  const found: Record<string, Map<Element, Element | null>> = {};

  function containerOf(element: Element, position: string): Element | null {
    const parent = parentOf(element);
    if (!parent || (position !== 'sticky' && element.matches(TOP_LAYER))) return null;
    found[position] ??= new Map();
    let container = found[position].get(parent);
    if (container === undefined) {
      const style = getComputedStyle(parent);
      const holds =
        position === 'sticky'
          ? scrolls(parent, style)
          : (position === 'absolute' && style.position !== 'static') || containsFixed(parent, style);
      container = holds && style.display !== 'contents' ? parent : containerOf(parent, position);
      found[position].set(parent, container);
    }
    return container;
  }
  return containerOf;
}
