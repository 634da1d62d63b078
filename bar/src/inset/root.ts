// How the root element makes room for the bar.
import { rootElement } from '../document';
import { containsFixed } from './container';
import { type Change, override } from './overrides';
import { HEIGHTS, shareOf, shortenPercentages } from './units';

/**
 * Uses padding instead of a margin where possible. Scripts such as Floating UI assume that absolute positions start at
 * the root's corner, and a margin would move that corner. This reads the root's computed style, so remove any earlier
 * override first.
 */
export function insetRoot(root: Element, unit: number): Change {
  const style = root.computedStyleMap();
  const computed = (property: string) => `${style.get(property)}`;
  const padded = takesPadding(root, computed);
  // The browser cannot animate scroll padding additively, so set the sum.
  const set: Change['set'] = {
    'scroll-padding-top': `calc(${computed('scroll-padding-top').replace('auto', '0px')} + ${unit}px)`,
  };
  const add: Record<string, number> = { [padded ? 'padding-top' : 'margin-top']: unit, 'scroll-padding-top': unit };
  if (padded) set['background-origin'] = 'content-box';

  const counted = padded && computed('box-sizing') === 'border-box' ? unit : 0;
  for (const property of ['bottom', ...HEIGHTS]) {
    const value = computed(property);
    const extra = property === 'bottom' || !/\d/.test(value) ? 0 : counted;
    if (!/min|max|clamp/.test(value)) add[property] = extra - unit * shareOf(value);
    else if (value.includes('%')) set[property] = `calc(${shortenPercentages(value)} + ${extra}px)`;
  }
  return { set, add };
}

/** Whether padding would move everything that a margin would move. */
function takesPadding(root: Element, computed: (property: string) => string): boolean {
  const style = getComputedStyle(root);
  const bare = style.borderTopWidth === '0px' && computed('padding') === '0px';
  if (!bare || style.position !== 'static' || containsFixed(root, style)) return false;
  const trial = override(root, { set: { 'padding-top': '1px' } });
  const important = computed('padding-top') === '0px';
  trial?.cancel();
  return !important;
}

/** Whether `element` is a body whose background image propagates to the root, and so would start under the bar. */
export function propagatesBackground(element: Element): boolean {
  if (element !== document.body || getComputedStyle(element).backgroundImage === 'none') return false;
  const root = rootElement();
  const { backgroundImage, backgroundColor } = getComputedStyle(root);
  const unpadded = `${root.computedStyleMap().get('padding-bottom')}` === '0px';
  return unpadded && backgroundImage === 'none' && backgroundColor === 'rgba(0, 0, 0, 0)';
}
