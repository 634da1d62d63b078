// Rewrites CSS text for a shorter viewport. If `--gloss-inset` is unset, the new text has the same effect as the old.

/**
 * The custom property on the root that holds the bar's height. Everything that we add to a sheet refers to a `--gloss-`
 * property.
 */
export const INSET = '--gloss-inset';
export const INSET_VALUE = `var(${INSET},0px)`;

const LITERAL = String.raw`"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|url\([^"')]*\)`;
const NUMBER = String.raw`(?<![\w.#-])([+-]?\d*\.?\d+(?:e[+-]?\d+)?)`;
const VIEWPORT_LENGTH = new RegExp(String.raw`${LITERAL}|${NUMBER}([sld]?v)(h|b|min|max)(?![\w-])`, 'gi');
const PERCENTAGE = new RegExp(`${NUMBER}%`, 'g');
const DECLARATION = new RegExp(`([\\w-]+): ((?:${LITERAL}|[^;])*?)( !important)?;(?: |$)`, 'g');

/** A quick test that matches any text with a unit that depends on the viewport's height. */
export const MAY_USE_HEIGHT = /\d[sld]?v(h|b|min|max)/i;

export const HEIGHTS = ['height', 'min-height', 'max-height'];

export interface Declaration {
  property: string;
  value: string;
  important: boolean;
}

/** Splits `cssText` into declarations. Unlike the style's longhand properties, it keeps shorthands that use `var()`. */
export const declarationsOf = (cssText: string): Declaration[] =>
  [...cssText.matchAll(DECLARATION)].map(([, property = '', value = '', bang]) => ({
    property,
    value,
    important: !!bang,
  }));

export const toText = (declarations: Declaration[]) =>
  declarations
    .map(({ property, value, important }) => `${property}:${value}${important ? '!important' : ''}`)
    .join(';');

/** Corrects `vh`, `vb`, `vmin` and `vmax`, with their small, large and dynamic variants. */
export function shorten(value: string): string {
  if (value.includes(INSET)) return value;
  return value.replace(VIEWPORT_LENGTH, (whole, amount?: string, kind?: string, axis?: string) => {
    if (!axis) return whole;
    const height = `${amount}${kind}h - ${Number(amount) / 100}*${INSET_VALUE}`;
    if (axis.length === 1) return `calc(${height})`;
    return `calc(${amount}*${axis}(1${kind}w,1${kind}h - ${INSET_VALUE}/100))`;
  });
}

/** Corrects percentages of the viewport's height. */
export const shortenPercentages = (value: string) =>
  value.replace(PERCENTAGE, (whole, amount) => `calc(${whole} - ${amount / 100}*${INSET_VALUE})`);

/** The fraction of the containing block in a computed length: 0.5 for `calc(50% + 8px)`. */
export const shareOf = (value: string) =>
  Number(value.replaceAll('- ', '-').matchAll(PERCENTAGE).next().value?.[1] ?? 0) / 100;

/** Moves the thresholds of a media query on the viewport's height. */
export const raiseThresholds = (query: string, pixels: number) =>
  query.replace(/\([^()]*(?<!device-)height[^()]*\)/g, (test) =>
    test.replace(/[\d.]+(px|r?em)/g, `calc($& + ${pixels}px)`),
  );
