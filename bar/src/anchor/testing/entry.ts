// What cmd/e2e's anchor tests and cmd/realedits call in the browser.
import { selectorFor } from '../selector';
import { find, outlineOf, pin, trial } from './corpus';
import { show } from './show';

/** Parses a page and reads each element's number from `data-n`. Removes that attribute, so that pins cannot use it. */
function parseNumbered(html: string) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const elements: Element[] = [];
  for (const element of page.querySelectorAll('[data-n]')) {
    elements[Number(element.getAttribute('data-n'))] ??= element;
    element.removeAttribute('data-n');
  }
  return { page, elements, outline: outlineOf(page) };
}

const anchors = {
  trials: (first: number, count: number) => Array.from({ length: count }, (_, i) => trial(first + i)),

  selector(html: string) {
    const it = show(html) as Element;
    const selector = selectorFor(it);
    const matches = (it.getRootNode() as ParentNode).querySelectorAll(selector);
    return { selector, alone: matches.length === 1 && matches[0] === it };
  },

  /** Pins the elements with these numbers in `before`, and returns the numbers of the elements found in `after`. */
  followNumbered(before: string, after: string, numbers: number[]): (number | null)[] {
    const [was, now] = [parseNumbered(before), parseNumbered(after)];
    return numbers.map((number) => {
      const found = find(pin(was.elements[number] as Element, was.outline), now.page, now.outline);
      return found ? now.elements.indexOf(found) : null;
    });
  },
};

Object.assign(globalThis, { anchors });
