// Turns what the reviewer types for a CSS property into the value that the browser would compute for it.
import type { ElementStyles } from '../../../page/surface';

export interface Context extends Pick<ElementStyles, 'fontSizes' | 'variables'> {
  /** A colour in rgb(), or undefined if the text is no colour. */
  colourOf(text: string): string | undefined;
}

export type Parsed = { to: string; variable?: string } | { error: string };

const WEIGHTS: Record<string, number> = {
  thin: 100,
  light: 300,
  normal: 400,
  regular: 400,
  medium: 500,
  semibold: 600,
  bold: 700,
  black: 900,
};
const MAX_LENGTHS: Record<string, number> = { 'font-size': 1, gap: 2 };
const VARIABLE = /^(?:var\(\s*(--[^\s,()]+)\s*\)|(--[^\s,()]+))$/;
const LENGTH = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e\+\d+)?)(px|rem|em|pt|%)?$/;

export const isColour = (property: string) => property.endsWith('color');

const rounded = (number: number) => Number(number.toFixed(2));

export function parseValue(property: string, typed: string, context: Context): Parsed {
  const text = typed.trim().replace(/\s*;$/, '');
  const [, wrapped, bare] = VARIABLE.exec(text) ?? [];
  const variable = wrapped ?? bare;
  const value = variable ? context.variables[variable] : text;
  if (value === undefined) return { error: `The page has no variable ${variable} here.` };
  const to = compute(property, value.toLowerCase(), context);
  if (!to) return { error: `${property} takes ${exampleFor(property)}.` };
  return variable ? { to, variable } : { to };
}

function exampleFor(property: string): string {
  if (isColour(property)) return 'a colour, such as #f00';
  if (property === 'font-weight') return 'a number from 1 to 1000';
  return property === 'font-size' ? 'a size, such as 16 or 1.5rem' : 'sizes, such as 8 or 8 16';
}

function compute(property: string, text: string, context: Context): string | undefined {
  if (isColour(property)) {
    // Some design systems keep only the channels in a variable.
    if (/^[\d.]+(deg)?,? [\d.]+%,? [\d.]+%$/.test(text)) return context.colourOf(`hsl(${text})`);
    return context.colourOf(/^([\da-f]{3}){1,2}$/.test(text) ? `#${text}` : text);
  }
  if (property === 'font-weight') {
    const weight = WEIGHTS[text] ?? Number(text);
    return weight >= 1 && weight <= 1000 ? `${rounded(weight)}` : undefined;
  }
  const lengths = tokensOf(property, text).map((token) => lengthOf(property, token, context));
  if (lengths.length > (MAX_LENGTHS[property] ?? 4) || lengths.includes(undefined)) return undefined;
  // Reduce the values to the shortest CSS shorthand.
  if (lengths.length === 4 && lengths[3] === lengths[1]) lengths.pop();
  if (lengths.length === 3 && lengths[2] === lengths[0]) lengths.pop();
  if (lengths.length === 2 && lengths[1] === lengths[0]) lengths.pop();
  return lengths.join(' ');
}

const tokensOf = (property: string, text: string) =>
  (property === 'gap' ? text.replaceAll('normal', '0') : text).replace(/(\d)\s+(?=[a-z%])/g, '$1').split(/,?\s+/);

function lengthOf(property: string, token: string, { fontSizes }: Context): string | undefined {
  const [, digits, unit = 'px'] = LENGTH.exec(token) ?? [];
  const number = Number(digits);
  if (!Number.isFinite(number) || (number < 0 && property !== 'margin')) return undefined;
  const em = property === 'font-size' ? fontSizes.parent : fontSizes.own;
  if (unit === '%' && property !== 'font-size') {
    // A percentage of padding or margin depends on the width of the window.
    return property === 'border-radius' || property === 'gap' ? `${rounded(number)}%` : undefined;
  }
  const pixels = { rem: fontSizes.root, em, pt: 4 / 3, '%': em / 100 }[unit] ?? 1;
  return `${rounded(number * pixels)}px`;
}

/** The text with each of its numbers changed by `steps`, or undefined if it is not only numbers. */
export function nudged(property: string, text: string, steps: number): string | undefined {
  const lower = text.trim().toLowerCase();
  if (isColour(property)) return undefined;
  if (property === 'font-weight') {
    const weight = (WEIGHTS[lower] ?? Number(lower)) + 100 * Math.sign(steps);
    return Number.isNaN(weight) ? undefined : `${Math.min(Math.max(weight, 100), 900)}`;
  }
  const lengths = tokensOf(property, lower).map((token) => {
    const [, digits, unit = 'px'] = LENGTH.exec(token) ?? [];
    const number = Number(digits) + steps * (unit.endsWith('em') ? 0.1 : 1);
    return digits && rounded(property === 'margin' ? number : Math.max(number, 0)) + unit;
  });
  return lengths.includes(undefined) ? undefined : lengths.join(' ');
}

/** A computed value as its field shows it: an opaque colour is shorter in hexadecimal. */
export function displayed(value: string): string {
  const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(value)?.slice(1);
  return channels ? `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}` : value;
}

export interface Swatch {
  name: string;
  colour: string;
}

/** The variables that hold a colour. Names with a meaning come before a palette's numbered shades. */
export function swatchesOf(context: Context): Swatch[] {
  const rank = ({ name }: Swatch) => (/\d$/.test(name) ? 2 : /brand|primary|accent/.test(name) ? 0 : 1);
  return Object.entries(context.variables)
    .flatMap(([name, value]) => {
      // A number such as a weight of 600 would be mistaken for a hex colour without its "#".
      const colour =
        !name.startsWith('--tw-') && !/^\d*$/.test(value) && compute('color', value.toLowerCase(), context);
      return colour && colour !== 'transparent' ? { name, colour } : [];
    })
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en', { numeric: true }));
}
