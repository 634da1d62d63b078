// Computes the override that puts an element where it would be in a shorter viewport that starts below the bar.
import { shortened } from './corrections';
import type { Change } from './overrides';
import { insetRoot } from './root';
import { tallHeightIn } from './script-heights';
import { isTranslated } from './script-placed';
import {
  type Declaration,
  declarationsOf,
  HEIGHTS,
  MAY_USE_HEIGHT,
  shareOf,
  shorten,
  shortenPercentages,
} from './units';

/**
 * How an element is positioned. `root`: it is the root element. `viewport`: against the viewport. `sticky`: it sticks
 * to the viewport. `measured`: against the viewport, at a top that is already correct. `carried`: like `measured`, but
 * inside an overlay that we have moved. `drawn`: it is a drawing of the whole window, including the bar's area.
 */
export type Role = 'root' | 'viewport' | 'sticky' | 'measured' | 'carried' | 'drawn';

/** Reads the element's computed style, so remove any earlier placement override first. */
export function placement(element: Element, role: Role, inset: number): Change {
  const style = element.computedStyleMap();
  const computed = (property: string) => `${style.get(property)}`;
  const unit = inset / element.currentCSSZoom;
  const set: Change['set'] = {};
  const add: Record<string, number> = {};
  if (role === 'root') return insetRoot(element, unit);
  if (role === 'drawn') return { set: { height: `${innerHeight}px` } };
  if (role === 'carried') return { set, add: { 'margin-top': -unit } };

  for (const property of role === 'sticky' ? ['bottom'] : ['bottom', ...HEIGHTS]) {
    const value = computed(property);
    if (!/min|max|clamp/.test(value)) add[property] = -unit * shareOf(value);
    else if (value.includes('%')) set[property] = shortenPercentages(value);
  }

  const top = computed('top');
  if (role !== 'measured' && top !== 'auto' && !isTranslated(element, top)) {
    // Using a margin leaves `top` unchanged for the page's scripts and transitions.
    const byMargin = role === 'viewport' && computed('margin-top') !== 'auto';
    add[byMargin ? 'margin-top' : 'top'] = unit * (1 - shareOf(top));
  }
  return { set, add };
}

/** A quick test of whether a style attribute may need `inlineCorrections` or `shortenScriptHeight`. */
export const mayNeedCorrecting = (text: string) =>
  MAY_USE_HEIGHT.test(text) || text.includes(`${innerHeight}px`) || /--[\w-]*vh\b/.test(text) || !!tallHeightIn(text);

/** Corrects a style attribute's uses of the viewport's height: viewport units, and copies of `innerHeight`. */
export function inlineCorrections(element: Element): Declaration[] {
  if (!mayNeedCorrecting(element.getAttribute('style') ?? '')) return [];
  const { cssText } = (element as HTMLElement).style;
  const copies = declarationsOf(cssText).flatMap((declaration) => {
    const { property, value } = declaration;
    const percent = (Number(value.replace(/px$/, '')) / innerHeight) * 100;
    const copied =
      /^--.*vh$/.test(property) && Math.abs(percent - 1) < 1e-6 ? 1 : /(height|vh)$/.test(property) && percent;
    return copied === 1 || copied === 100 ? { ...declaration, value: shorten(`${copied}vh`) } : [];
  });
  return [...shortened(cssText), ...copies];
}
