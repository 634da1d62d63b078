// A script that gives an element the window's height less a header leaves no trace of `innerHeight`. The sign is a page
// that comes out too long by exactly the bar's height, and fits once that element is shorter.
import { rootElement } from '../document';
import { override } from './overrides';

const HEIGHT = /(?<![\w-])((?:min-)?height): ([\d.]+)px/;

/** How far short of the window each height was when it gave that sign. A resize leaves this the same. */
const shortfalls = new WeakMap<Element, number>();

/** The height in a style attribute, if it could be what a header leaves of the window. */
export function tallHeightIn(text: string): [property: string, pixels: number] | undefined {
  const [, property = '', amount] = HEIGHT.exec(text) ?? [];
  const pixels = Number(amount);
  return amount && pixels > innerHeight / 2 && pixels < innerHeight ? [property, pixels] : undefined;
}

/** It may ask for a layout, so every other change must be on. */
export function shortenScriptHeight(element: Element, inset: number): Animation | undefined {
  const text = element.getAttribute('style') ?? '';
  const [property, pixels = 0] = tallHeightIn(text) ?? [];
  if (!property || text !== (element as HTMLElement).style.cssText) return undefined;
  const shorten = () => override(element, { set: { [property]: `${pixels - inset}px` } });
  if (shortfalls.get(element) === innerHeight - pixels) return shorten();

  const excess = () =>
    Math.max(rootElement().scrollHeight, element.getBoundingClientRect().bottom + scrollY) - innerHeight;
  if (Math.abs(excess() - inset) >= 1) return undefined;
  const trial = shorten();
  if (excess() < 1) shortfalls.set(element, innerHeight - pixels);
  else trial?.cancel();
  return trial?.playState === 'finished' ? trial : undefined;
}
