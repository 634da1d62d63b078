import { store } from '../anchor/stored';
import { Tree } from '../page/dom/tree';
import { describePick } from '../page/picker/describe-pick';
import type { Pin } from '../protocol';
import { createDriver } from './driver';

/** The elements that `pick=N` and `pins=N` count. */
export const pinnable = () =>
  [...document.querySelectorAll('main :is(h1, h2, h3, p, img, button)')].filter((element) => element.checkVisibility());

/** The pin that a click on `element` would make. */
export function pinOn(element: Element): Pin {
  const driver = createDriver();
  const tree = new Tree(driver, (target) => target instanceof Element && target.localName === 'gloss-bar');
  const find = describePick(driver, tree, element);
  return {
    ...store(find),
    url: location.href,
    tag: find.tag,
    text: find.text,
    box: { ...find.whole, x: find.whole.x + scrollX, y: find.whole.y + scrollY },
    viewport: { width: innerWidth, height: innerHeight },
  };
}
