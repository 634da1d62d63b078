import { useComputed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Comment } from '../../../protocol';
import { isUnsent, looksUnchanged, pinNumbers } from '../../model/review';
import { Button, Icon } from '../components/button';
import { editOf, INCOMPLETE_STYLE, REPLY_STYLES, UNCHANGED_STYLE } from '../components/comment';
import { trackHover, useBar, useRenderOn } from '../context';
import { createSpreader, isMissing, type MarkerSpot, markerSpot, type Point, toBar, visibleBox } from '../geometry';
import { CARD_ID, Card } from './card';

/** A marker's width and height, as its style sheet has them. */
const SIZE = 24;
/** The distance between markers that would cover each other. */
const SPACING = 26;

/** A numbered button on each pin's element, and the card of the one that is hovered. */
export function Markers() {
  const { state, locations, hovered, barHeight } = useBar().model;
  const numbers = useComputed(() => pinNumbers(state.value)).value;
  /** Where each element's corner last was, from the document's top left. */
  const lastCorners = useRef(new Map<string, Point>()).current;

  function spotOf(comment: Comment): MarkerSpot | null {
    const { id, pin } = comment;
    const location = locations.value.get(id);
    if (location?.status === 'found' && !isMissing(location)) {
      lastCorners.set(id, { x: location.box.x + location.box.width + scrollX, y: location.box.y + scrollY });
      const visible = visibleBox(location);
      return visible && markerSpot(visible, barHeight.value);
    }
    if (!pin || !isMissing(location) || !isUnsent(comment)) return null;
    const { x, y } = lastCorners.get(id) ?? { x: pin.box.x + pin.box.width, y: pin.box.y };
    const { width, height } = pin.box;
    const box = toBar({ x: x - scrollX - width, y: y - scrollY, width, height });
    return box.y >= barHeight.value && y - scrollY <= innerHeight ? markerSpot(box, barHeight.value) : null;
  }

  const spread = createSpreader(SPACING);
  const markers = state.value.comments.flatMap((comment) => {
    const spot = spotOf(comment);
    return spot ? { comment, ...spot, ...spread(spot) } : [];
  });
  // The surface reports only on elements that are there, so a marker left behind follows the scrolling by itself.
  useRenderOn('scroll', [...locations.value.values()].some(isMissing));
  const active = markers.find(({ comment }) => comment.id === hovered.value);
  useLayoutEffect(() => {
    if (!active) hovered.value = null;
  });

  return (
    <>
      {markers.map((marker) => (
        <Marker key={marker.comment.id} number={numbers.get(marker.comment.id)} {...marker} />
      ))}
      <Card
        comment={active?.comment}
        marker={active && { x: active.x - SIZE / 2, y: active.y - SIZE / 2, width: SIZE, height: SIZE }}
      />
    </>
  );
}

function badgeOf(comment: Comment) {
  if (comment.reply) return looksUnchanged(comment) ? UNCHANGED_STYLE : REPLY_STYLES[comment.reply.status];
  return isUnsent(comment) && comment.missing?.length ? INCOMPLETE_STYLE : null;
}

function Marker({ comment, number, x, y, compact }: MarkerSpot & { comment: Comment; number?: number }) {
  const { model, pins } = useBar();
  const { hovered, viewing } = model;
  const { id } = comment;
  const badge = badgeOf(comment);

  function open() {
    hovered.value = null;
    if (isUnsent(comment)) pins.write(editOf(comment));
    else viewing.value = { comment: id };
  }

  return (
    <Button
      class={`marker hides-for-shot${isUnsent(comment) ? '' : ' sent'}${compact ? ' compact' : ''}`}
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label={`Comment ${number}`}
      aria-describedby={CARD_ID}
      onClick={open}
      events={trackHover(hovered, id)}
    >
      {number}
      {badge && (
        <i class={badge.colour}>
          <Icon path={badge.icon} />
        </i>
      )}
    </Button>
  );
}
