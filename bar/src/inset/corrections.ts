// The declarations to add to a style rule, so that it acts as it would in a shorter viewport.
import { ADDABLE, addendOf } from './overrides';
import {
  type Declaration,
  declarationsOf,
  HEIGHTS,
  INSET_VALUE,
  MAY_USE_HEIGHT,
  shorten,
  shortenPercentages,
} from './units';

const IMPORTANT_RESET = /^(all|margin): (unset|initial) !important;$/;
const LENGTH = /^-?[\d.]|\(/;

export function correctionsFor(style: CSSStyleDeclaration, cssText: string, onPseudoElement: boolean): Declaration[] {
  const corrections = MAY_USE_HEIGHT.test(cssText) ? shortened(cssText) : [];
  const correct = (property: string, value: string) =>
    corrections.push({ property, value, important: !!style.getPropertyPriority(property) });

  // A pseudo-element's computed lengths cannot be read, so its rule's values are used as written.
  if (onPseudoElement && style.position === 'fixed') {
    for (const property of ['top', 'bottom', ...HEIGHTS]) {
      const value = style.getPropertyValue(property);
      if (!LENGTH.test(value)) continue;
      const corrected = shortenPercentages(shorten(value));
      correct(property, property === 'top' ? `calc(${corrected} + ${INSET_VALUE})` : corrected);
    }
  } else if (IMPORTANT_RESET.test(cssText)) {
    corrections.push({ property: 'margin-top', value: `var(${addendOf('margin-top')},0px)`, important: true });
  } else if (cssText.includes('!important')) {
    for (const property of ADDABLE) {
      if (!style.getPropertyPriority(property)) continue;
      const value = style.getPropertyValue(property);
      const matters = property.endsWith('top') ? LENGTH.test(value) : /%|vh/.test(value);
      if (matters && !value.includes('--gloss-'))
        correct(property, `calc(${shorten(value)} + var(${addendOf(property)},0px))`);
    }
  }
  return corrections;
}

/** Returns corrected copies of the declarations that use the viewport's height. */
export const shortened = (cssText: string): Declaration[] =>
  declarationsOf(cssText).flatMap((declaration) => {
    const value = shorten(declaration.value);
    return value === declaration.value ? [] : { ...declaration, value };
  });
