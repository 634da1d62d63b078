// A script that scrolls to a link's target by measuring it knows nothing of scroll padding, and leaves it under the bar.
import { rootElement } from '../document';
import { intercept } from '../intercept';

/** A scripted scroll is many small ones, each with an end of its own. */
const AT_REST_MS = 120;
/** The id in `#usage`, `#/guide?id=usage` or `#/guide#usage`. */
const LAST_WORD = /[^#=/]*$/;

export function correctLinkScrolls(inset: () => number): void {
  let id = '';
  let timer: number | undefined;

  function correct() {
    const target = id && document.getElementById(id);
    id = '';
    if (!target) return;
    const { top } = target.getBoundingClientRect();
    const padding = Number.parseFloat(getComputedStyle(rootElement()).scrollPaddingTop);
    const byBrowser = Math.abs(top - padding - Number.parseFloat(getComputedStyle(target).scrollMarginTop)) <= 1;
    if (!byBrowser && top > -1 && top < hiddenDownTo(inset(), target) - 1)
      scrollBy({ top: -inset(), behavior: 'instant' });
  }

  intercept(['click'], (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && inset()) id = new URLSearchParams(`id=${LAST_WORD.exec(link.hash)}`).get('id') ?? '';
  });
  // From here on the scrolling is the reviewer's.
  intercept(['wheel', 'keydown', 'pointerdown'], () => {
    id = '';
  });
  intercept(['scroll'], ({ target }) => {
    if (!id || target !== document) return;
    clearTimeout(timer);
    timer = setTimeout(correct, AT_REST_MS);
  });
}

/** Where the bar ends, or the page's own header under it. */
function hiddenDownTo(inset: number, target: Element): number {
  const header = document
    .elementsFromPoint(innerWidth / 2, inset + 1)
    .find((element) => !element.contains(target) && /fixed|sticky/.test(getComputedStyle(element).position));
  const bottom = header?.getBoundingClientRect().bottom ?? inset;
  return bottom < innerHeight / 3 ? bottom : inset;
}
