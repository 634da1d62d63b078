// Turns a picked element, or the selected words, into the data of a pin.

import { fingerprintOf } from '../../anchor/fingerprint';
import { Outline } from '../../anchor/outline';
import { secret } from '../../anchor/secret';
import { selectorFor } from '../../anchor/selector';
import { type Part, type Step, store } from '../../anchor/stored';
import { cut, oneLine } from '../../anchor/text';
import type { Driver } from '../../driver/driver';
import type { Box, Pin } from '../../protocol';
import { appearanceOf } from '../appearance/appearance';
import { boundsInParent, boundsOf, boxInParent, boxOf } from '../dom/bounds';
import { centre, type Point } from '../dom/box';
import { boxOfPart, quotePart } from '../dom/part';
import { visibleText } from '../dom/text';
import { HOVERED, hostOf, rootOf, type Tree } from '../dom/tree';
import type { PickData } from '../frames/messages';
import type { Pick } from '../surface';

const MAX_QUOTE = 1000;
const MAX_URL = 500;

/** A frame's URL without its query, which often contains a secret and changes on every load. */
const frameAddress = () => secret.mask(location.href.replace(/\?[^#]*/, ''), MAX_URL).slice(0, MAX_URL);

/** The shadow hosts around an element, then the element. */
function stepsTo(tree: Tree, element: Element): Step[] {
  const host = hostOf(element);
  const fingerprint = fingerprintOf(new Outline(element.getRootNode(), tree.owns), element);
  const step = { selector: selectorFor(element), fingerprint };
  if (host) return [...stepsTo(tree, host), step];
  return [window === top ? step : { ...step, url: frameAddress() }];
}

/**
 * A pointer position that reproduces the element's current hover state. An element that was not picked with the
 * pointer, such as a widened pick, can still be hovered. A copy must then hover it too, to compare its colours.
 */
function hoveredPointOf(element: Element): Point | undefined {
  if (!element.matches(HOVERED)) return undefined;
  return centre(boxOf([...element.querySelectorAll(HOVERED)].at(-1) ?? element));
}

export function describePick(driver: Driver, tree: Tree, element: Element, part?: Part, pointer?: Point): PickData {
  return {
    ...boundsOf(tree, element, boxOfPart(element, part)),
    steps: stepsTo(tree, element),
    part,
    tag: element.localName,
    text: visibleText(tree, element),
    secret: secret.inText(element),
    whole: boxOf(element),
    appearance: appearanceOf(tree, element, part, pointer ?? hoveredPointOf(element)),
    element: driver.hold(element),
  };
}

/** Turns a frame's pick into one in this document's coordinates, with the steps that lead to the frame. */
export function pickInParent(tree: Tree, frame: Element, picked: PickData): PickData {
  return {
    ...boundsInParent(tree, frame, picked),
    whole: boxInParent(frame, picked.whole),
    steps: [...stepsTo(tree, frame), ...picked.steps],
    inside: picked.inside?.map((thing) => pickInParent(tree, frame, thing)),
  };
}

/** Builds the pin for a pick that has reached the top document. */
export function toPick(picked: PickData): Pick {
  const { box, visible, tag, text, quote, part, element, appearance } = picked;
  const pin: Pin = {
    url: location.href,
    ...store(picked),
    tag,
    text,
    box: inDocument(picked.whole),
    viewport: { width: innerWidth, height: innerHeight },
    appearance,
    ...(picked.component && { component: picked.component }),
    ...(quote && { quote }),
    ...(picked.secret && { secret: true }),
    ...(part && 'area' in part && { region: inDocument(box) }),
  };
  return { box, visible, pin, element, further: picked.further, inside: picked.inside?.map(toPick) };
}

const inDocument = ({ x, y, width, height }: Box): Box => ({
  x: Math.round(x + scrollX),
  y: Math.round(y + scrollY),
  width: Math.round(width),
  height: Math.round(height),
});

/** Describes the text selected in this document. Returns null if there is none, or if any of it is secret. */
export async function describeSelection(driver: Driver, tree: Tree): Promise<PickData | null> {
  const selection = getSelection();
  const words = oneLine(selection?.toString() ?? '');
  if (!selection || !words) return null;

  // A selection inside a shadow root or a field is reported as a range around the host or field. Passing the shadow
  // root to `getComposedRanges` gives the range inside it.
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
      if (tree.owns(only)) return null;
      const root = await tree.open(only);
      if (root && !shadowRoots.includes(root)) {
        shadowRoots.push(root);
        continue;
      }
    }
    const element = only instanceof Element ? only : holderOf(range);
    if (!element || touchesSecret(tree, element, range)) return null;
    const masked = (element.matches(':read-write') ? secret.maskTyped : secret.mask)(words, MAX_QUOTE);
    // A part stores its text unmasked, so if a secret was masked in the quote, pin the whole element instead.
    const part = words.startsWith(masked) ? quotePart(element, range) : undefined;
    const picked = { ...describePick(driver, tree, element, part), quote: cut(masked, MAX_QUOTE) };
    // Clear the selection, or its highlight would be in the picture and the next Select would pick the text again.
    selection.collapseToEnd();
    return picked;
  }
}

/** Whether any of the words in `range`, which lies in `holder`, are secret. */
function touchesSecret(tree: Tree, holder: Element, range: Range): boolean {
  let touches = false;
  tree.walk((element) => {
    // A range covers only nodes of its own tree. A range that spans an input does not include the input's value.
    if (touches || (rootOf(element) === rootOf(holder) && !range.intersectsNode(element))) return false;
    touches = (element === holder || element.localName !== 'input') && secret.inText(element);
    return true;
  }, holder);
  return touches;
}

/**
 * The smallest element that contains the selected text. A triple click extends the range to the start of the next
 * block, so this first trims the range to its last text node.
 */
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
