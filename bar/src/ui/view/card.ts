import type { Bar } from '../bar';
import { beside, inSight } from '../geometry';
import { findComment, isUnsent, pinNumbers } from '../review';
import { beforeAndAfter, reply, subject } from './comment';
import { fill, h, moveTo } from './dom';

/** The comment whose marker has the pointer or the focus. */
export function card(bar: Bar): HTMLElement {
  const { store, host } = bar;
  const element = h('div', 'card surface solid');
  element.id = 'card';
  element.role = 'tooltip';

  store.watch(['hovered', 'state'], ({ hovered, state }) => {
    const comment = findComment(state, hovered);
    element.hidden = !comment;
    if (!comment) return fill(element);
    fill(
      element,
      h('div', 'subject', ...subject(comment.pin)),
      h('p', 'prose', comment.body),
      reply(bar, comment),
      comment.after && beforeAndAfter(bar, comment),
      h('p', 'hint', isUnsent(comment) ? 'Click to edit' : `Round ${comment.sentIn}. Click to see more`),
    );
  });

  store.watch(['hovered', 'state', 'places'], ({ hovered, state, places }) => {
    if (!hovered) return;
    const marker = host.layer.querySelector(`[aria-label="Comment ${pinNumbers(state).get(hovered)}"]`);
    if (!marker) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const spot = marker.getBoundingClientRect();
    // Right of the marker is clear of its element. Failing that, under or over the element, at the marker's end.
    const target = inSight(places.get(hovered)) ?? spot;
    const roomy = spot.right + width + 24 < innerWidth;
    const around = roomy
      ? { x: spot.right + 8, y: spot.y - 12, width: 0, height: 0 }
      : { x: spot.right - width, y: spot.y, width, height: Math.min(target.y + target.height - spot.y, 160) };
    moveTo(element, beside(around, width, height));
  });
  return element;
}
