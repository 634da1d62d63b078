// Turning an element into what will become a pin.
import type { Part, Step } from '../../anchor/anchor';
import { describe } from '../../anchor/mark';
import { Outline } from '../../anchor/outline';
import { selectorFor } from '../../anchor/selector';
import { cut, oneLine } from '../../anchor/text';
import type { Driver } from '../../driver/driver';
import { boxOfPart, quotePart } from '../dom/part';
import { boxOf, liftBox, liftPlace, placeOf } from '../dom/place';
import { isSecret, visibleText } from '../dom/text';
import { hostOf, type Tree } from '../dom/tree';
import type { Find } from '../frames/messages';

const MAX_QUOTE = 1000;
const MAX_URL = 500;

/** The shadow hosts around an element, then the element. */
function stepsTo(tree: Tree, element: Element): Step[] {
  const host = hostOf(element);
  const mark = describe(new Outline(element.getRootNode(), tree.owns), element);
  const step = { selector: selectorFor(element), mark };
  if (host) return [...stepsTo(tree, host), step];
  // A frame's query is left out: it often holds a secret, and is new at each load.
  return [window === top ? step : { ...step, url: location.href.replace(/\?[^#]*/, '').slice(0, MAX_URL) }];
}

export function describePick(driver: Driver, tree: Tree, element: Element, part?: Part): Find {
  return {
    ...placeOf(tree, element, boxOfPart(element, part)),
    steps: stepsTo(tree, element),
    part,
    tag: element.localName,
    text: visibleText(tree, element),
    whole: boxOf(element),
    element: driver.hold(element),
  };
}

/** What a frame found, as its parent sees it. */
export function liftFind(tree: Tree, frame: Element, find: Find): Find {
  return {
    ...liftPlace(tree, frame, find),
    whole: liftBox(frame, find.whole),
    steps: [...stepsTo(tree, frame), ...find.steps],
  };
}

/** The words selected in this document. */
export async function findSelection(driver: Driver, tree: Tree): Promise<Find | null> {
  const selection = getSelection();
  const quote = cut(oneLine(selection?.toString() ?? ''), MAX_QUOTE);
  if (!selection || !quote) return null;

  // A selection inside a shadow root or a field is reported as one around it, until that root is named.
  const shadowRoots: ShadowRoot[] = [];
  for (;;) {
    const [ends] = selection.getComposedRanges({ shadowRoots });
    if (!ends) return null;
    const range = new Range();
    range.setStart(ends.startContainer, ends.startOffset);
    range.setEnd(ends.endContainer, ends.endOffset);
    const sole = ends.startContainer === ends.endContainer && ends.endOffset - ends.startOffset <= 1;
    const only = sole && ends.startContainer.childNodes[ends.startOffset];
    if (only instanceof Element) {
      if (tree.owns(only) || isSecret(only)) return null;
      const root = await tree.open(only);
      if (root && !shadowRoots.includes(root)) {
        shadowRoots.push(root);
        continue;
      }
    }
    const element = only instanceof Element ? only : holderOf(range);
    if (!element) return null;
    const find = { ...describePick(driver, tree, element, quotePart(element, range)), quote };
    // The highlight would be in the picture, and the words would be picked again with the next Select.
    selection.collapseToEnd();
    return find;
  }
}

/** The smallest element around the words. A triple click selects up to the start of the next block, which has none. */
function holderOf(range: Range): Element | null {
  const texts = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  let last: Text | undefined;
  for (let text = texts.nextNode() as Text | null; text; text = texts.nextNode() as Text | null) {
    const words = text === range.endContainer ? text.data.slice(0, range.endOffset) : text.data;
    if (words.trim() && range.intersectsNode(text)) last = text;
  }
  if (last && last !== range.endContainer) range.setEnd(last, last.length);
  const node = range.commonAncestorContainer;
  return node instanceof Element ? node : (node.parentElement ?? hostOf(node));
}
