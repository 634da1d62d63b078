// Shortens heights that a script computed as `innerHeight` minus a header. The value does not reveal this, so we detect
// it by its effect: the page is too long by exactly the bar's height, and fits once the element is shorter.
import { rootElement } from '../document';
import { override } from './overrides';

const HEIGHT = /(?<![\w-])((?:min-)?height): ([\d.]+)px/;

/** For each element detected so far, `innerHeight` minus its height. Resizing the window does not change this. */
const headerHeights = new WeakMap<Element, number>();

/** Returns the height in a style attribute, if it could be the window's height minus a header. */
export function tallHeightIn(text: string): [property: string, pixels: number] | undefined {
  const [, property = '', amount] = HEIGHT.exec(text) ?? [];
  const pixels = Number(amount);
  return amount && pixels > innerHeight / 2 && pixels < innerHeight ? [property, pixels] : undefined;
}

/** This may force a layout, so apply all other overrides first. */
export function shortenScriptHeight(element: Element, inset: number): Animation | undefined {
  const text = element.getAttribute('style') ?? '';
  const [property, pixels = 0] = tallHeightIn(text) ?? [];
  if (!property || text !== (element as HTMLElement).style.cssText) return undefined;
  const shorten = () => override(element, { set: { [property]: `${pixels - inset}px` } });
  if (headerHeights.get(element) === innerHeight - pixels) return shorten();

  const excess = () =>
    Math.max(rootElement().scrollHeight, element.getBoundingClientRect().bottom + scrollY) - innerHeight;
  if (Math.abs(excess() - inset) >= 1) return undefined;
  const trial = shorten();
  if (excess() < 1) headerHeights.set(element, innerHeight - pixels);
  else trial?.cancel();
  return trial?.playState === 'finished' ? trial : undefined;
}
