import { rootElement } from '../../document';
import { clientBox } from './bounds';
import { contains, type Point } from './box';

/** Whether a press at `point`, whose event went to `target`, was on a scrollbar. */
export function isOnScrollbar(target: EventTarget | undefined, point: Point): boolean {
  if (target === rootElement()) {
    const { clientWidth: width, clientHeight: height } = document.scrollingElement ?? rootElement();
    return !contains({ x: 0, y: 0, width, height }, point);
  }
  if (!(target instanceof HTMLElement)) return false;
  const overflows = target.scrollHeight > target.clientHeight || target.scrollWidth > target.clientWidth;
  return overflows && /auto|scroll/.test(getComputedStyle(target).overflow) && !contains(clientBox(target), point);
}
