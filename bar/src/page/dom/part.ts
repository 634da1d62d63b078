// Pins on part of an element: selected text, or a dragged area.
import type { Part } from '../../anchor/stored';
import type { Box } from '../../protocol';
import { boundsOf, boxOf } from './bounds';
import { plain } from './box';
import type { Tree } from './tree';

/** The longest quote, in characters, that is stored in a part. */
const MAX_KEPT = 120;

const squeeze = (text: string) => text.replace(/\s/g, '');

export function areaPart(element: Element, area: Box): Part {
  const { x, y, width } = boxOf(element);
  return { area: { ...area, x: area.x - x, y: area.y - y }, width };
}

export function quotePart(element: Element, range: Range): Part | undefined {
  const quote = squeeze(range.toString());
  if (!quote || quote.length > MAX_KEPT) return undefined;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return { quote, nth: squeeze(before.toString()).split(quote).length - 1 };
}

/** The part's current box. If the quoted text has changed, this is the box of the whole element. */
export function boxOfPart(element: Element, part: Part | undefined): Box {
  const box = boxOf(element);
  if (!part) return box;
  if ('quote' in part) return plain(findQuote(element, part.quote, part.nth)?.getBoundingClientRect() ?? box);
  const across = box.width / part.width || 1;
  // An image scales in both directions, but text only gets wider.
  const down = element.matches('img,canvas,video,svg,svg *') ? across : 1;
  const { x, y, width, height } = part.area;
  return { x: box.x + x * across, y: box.y + y * down, width: width * across, height: height * down };
}

export function scrollToPart(tree: Tree, element: Element, part: Part | undefined): void {
  const tall = boxOf(element).height > innerHeight;
  element.scrollIntoView({ block: tall ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
  if (!part) return;
  // The part may be far down a tall element. Scroll each ancestor in turn until the part is visible.
  for (const scroller of tree.ancestry(element)) {
    const box = boxOfPart(element, part);
    if ((boundsOf(tree, element, box).visible?.height ?? 0) >= box.height - 1) return;
    scroller.scrollBy({ top: box.y - Math.max(0, (innerHeight - box.height) / 2), behavior: 'instant' });
  }
}

function findQuote(element: Element, quote: string, nth: number): Range | undefined {
  const pieces = squeeze(element.textContent ?? '').split(quote);
  if (pieces.length < nth + 2) return undefined;
  const start = pieces.slice(0, nth + 1).join(quote).length;
  const range = new Range();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let count = 0;
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { index } of (text as Text).data.matchAll(/\S/g)) {
      if (count++ === start) range.setStart(text, index);
      if (count < start + quote.length) continue;
      range.setEnd(text, index + 1);
      return range;
    }
  }
  return undefined;
}
