import { useLayoutEffect, useRef } from 'preact/hooks';
import { isMissing } from '../../../page/surface';
import type { Comment } from '../../../protocol';
import { editOf } from '../../model/note';
import { isUnsent } from '../../model/review';
import { Button, Icon } from '../components/button';
import { INCOMPLETE_STYLE, REPLY_STYLES, unconfirmedStyle } from '../components/comment';
import { type Handlers, useBar, useRenderOn } from '../context';
import { createSpreader, type MarkerSpot, markedTarget, markerSpot, type Point, toBar, visibleBox } from '../geometry';
import { hasComment, lastAgentReply, numberOf, type Thread, targetsOf } from '../model/thread';
import { CARD_ID, Card } from './card';

/** A marker's width and height. This must match the style sheet. */
const SIZE = 24;
/** The distance between markers that would cover each other. */
const SPACING = 26;

/** The time allowed for the pointer to move from a marker to its card. */
const CROSSING_MS = 200;

/** A numbered button on each open thread's element, and the card for the hovered marker. */
export function Markers() {
  const { model, threads } = useBar();
  const { locations, hovered, barHeight } = model;
  const closing = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** Where each element's corner last was, from the document's top left. */
  const lastCorners = useRef(new Map<string, Point>()).current;

  function spotOf(comment: Comment): MarkerSpot | null {
    const { id, pin } = comment;
    const location = locations.value.get(id);
    if (location?.status === 'found' && !isMissing(location))
      lastCorners.set(id, { x: location.box.x + location.box.width + scrollX, y: location.box.y + scrollY });
    const marked = markedTarget(targetsOf(comment), locations.value);
    if (marked) {
      const visible = visibleBox(locations.value.get(marked.id));
      return visible && markerSpot(visible, barHeight.value);
    }
    if (!pin || !isMissing(location) || location?.covered || !isUnsent(comment)) return null;
    const { x, y } = lastCorners.get(id) ?? { x: pin.box.x + pin.box.width, y: pin.box.y };
    const { width, height } = pin.box;
    const box = toBar({ x: x - scrollX - width, y: y - scrollY, width, height });
    const inSight = box.y >= barHeight.value && y - scrollY <= innerHeight;
    return inSight ? { ...markerSpot(box, barHeight.value), hollow: true } : null;
  }

  const spread = createSpreader(SPACING);
  const markers = (threads.markersHidden.value ? [] : threads.all.value).flatMap((thread) => {
    const spot = !thread.resolved && spotOf(thread.latest);
    return spot ? { thread, ...spot, ...spread(spot) } : [];
  });
  // The surface reports no movement for a missing element, so render on scroll to keep its marker in place.
  useRenderOn('scroll', [...locations.value.values()].some(isMissing));
  const active = markers.find(({ thread }) => hasComment(thread, hovered.value));
  useLayoutEffect(() => {
    if (!active) hovered.value = null;
  });

  const trackHover = (thread?: Thread): Handlers => ({
    enter() {
      clearTimeout(closing.current);
      if (thread) hovered.value = thread.latest.id;
    },
    leave() {
      function close() {
        if (thread && hasComment(thread, hovered.peek())) hovered.value = null;
      }
      clearTimeout(closing.current);
      if (thread?.lastSent) closing.current = setTimeout(close, CROSSING_MS);
      else close();
    },
  });

  return (
    <>
      {markers.map((marker) => (
        <Marker key={marker.thread.id} hover={trackHover(marker.thread)} {...marker} />
      ))}
      <Card
        thread={active?.thread}
        hover={trackHover(active?.thread)}
        marker={active && { x: active.x - SIZE / 2, y: active.y - SIZE / 2, width: SIZE, height: SIZE }}
      />
    </>
  );
}

function badgeOf(thread: Thread) {
  const { latest } = thread;
  const reply = lastAgentReply(thread);
  if (reply) return (reply.status === 'done' && unconfirmedStyle(latest)) || REPLY_STYLES[reply.status];
  return isUnsent(latest) && latest.missing?.length ? INCOMPLETE_STYLE : null;
}

function Marker({ thread, hover, x, y, compact, hollow }: MarkerSpot & { thread: Thread; hover: Handlers }) {
  const { model, pins, threads } = useBar();
  const { id, latest, lastSent } = thread;
  const number = numberOf(id);
  const badge = badgeOf(thread);

  function open() {
    model.hovered.value = null;
    if (lastSent) model.viewing.value = { comment: id };
    else pins.write(editOf(latest));
  }
  function keydown(event: KeyboardEvent) {
    if (event.key.toLowerCase() !== 'r' || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (model.phase.value !== 'approved') threads.reply(thread);
  }

  return (
    <Button
      class={`marker hides-for-shot${isUnsent(latest) ? '' : ' sent'}${compact ? ' compact' : ''}${hollow ? ' hollow' : ''}`}
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label={`Comment ${number}`}
      aria-describedby={CARD_ID}
      onClick={open}
      events={{ ...hover, keydown }}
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
