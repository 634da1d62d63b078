import { selectorFor } from '../anchor/selector';
import { cut, oneLine } from '../anchor/text';
import type { Pin } from '../protocol';

/** The elements that `pick=N` and `pins=N` count. */
export const pinnable = () =>
  [...document.querySelectorAll('main :is(h1, h2, h3, p, img, button, .button)')].filter((element) =>
    element.checkVisibility(),
  );

export function pinOn(element: Element): Pin {
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    url: location.href,
    selector: selectorFor(element),
    tag: element.localName,
    text: cut(oneLine(element.textContent), 80),
    box: { x: x + scrollX, y: y + scrollY, width, height },
    viewport: { width: innerWidth, height: innerHeight },
  };
}
