// A script that measures a link's target and scrolls to it ignores scroll padding, which leaves the target under the
// bar. This corrects the scroll position afterwards.
import { rootElement } from '../document';
import { intercept } from '../intercept';

/** A script animates a scroll as many small scrolls, so wait this long after the last one. */
const AT_REST_MS = 120;
/** The id in `#usage`, `#/guide?id=usage` or `#/guide#usage`. */
const FRAGMENT_ID = /[^#=/]*$/;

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
    if (link && inset()) id = new URLSearchParams(`id=${FRAGMENT_ID.exec(link.hash)}`).get('id') ?? '';
  });
  // Any scrolling after this input is the reviewer's own, and must not be corrected.
  intercept(['wheel', 'keydown', 'pointerdown'], () => {
    id = '';
  });
  intercept(['scroll'], ({ target }) => {
    if (!id || target !== document) return;
    clearTimeout(timer);
    timer = setTimeout(correct, AT_REST_MS);
  });
}

/** The bottom edge of the bar, or of the page's fixed or sticky header below the bar. */
function hiddenDownTo(inset: number, target: Element): number {
  const header = document
    .elementsFromPoint(innerWidth / 2, inset + 1)
    .find((element) => !element.contains(target) && /fixed|sticky/.test(getComputedStyle(element).position));
  const bottom = header?.getBoundingClientRect().bottom ?? inset;
  return bottom < innerHeight / 3 ? bottom : inset;
}
