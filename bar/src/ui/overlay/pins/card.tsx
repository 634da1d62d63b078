import { useLayoutEffect } from 'preact/hooks';
import type { Box } from '../../../protocol';
import { Button } from '../components/button';
import { Subject, ViewBadges } from '../components/comment';
import { Comparison, pairOf } from '../components/comparison';
import { Conversation } from '../components/conversation';
import { ThreadActions } from '../components/thread-actions';
import { type Handlers, useBar, useEvents } from '../context';
import { beside, moveTo, visibleBox } from '../geometry';
import { optionsOf } from '../model/options';
import type { Thread } from '../model/thread';

export const CARD_ID = 'card';

interface CardProps {
  thread?: Thread;
  marker?: Box;
  /** A sent thread's card has buttons, and stays open while it is hovered. */
  hover: Handlers;
}

/**
 * The card for the thread whose marker is hovered or focused. The element is always rendered, because markers refer to
 * it in `aria-describedby`.
 */
export function Card({ thread, marker, hover }: CardProps) {
  const { locations, hovered, viewing, barHeight, width: barWidth } = useBar().model;
  const ref = useEvents<HTMLDivElement>(hover);
  const [comment, sent] = [thread?.latest, thread?.lastSent];

  useLayoutEffect(() => {
    if (!comment || !marker || !ref.current) return;
    const { offsetWidth: width, offsetHeight: height } = ref.current;
    const right = marker.x + marker.width;
    // Prefer the right of the marker, which does not cover the element. Otherwise go under or over the element, aligned
    // with the marker.
    const target = visibleBox(locations.peek().get(comment.id)) ?? marker;
    const around =
      right + width + 24 < barWidth.peek()
        ? { x: right + 8, y: marker.y - 12, width: 0, height: 0 }
        : { x: right - width, y: marker.y, width, height: Math.min(target.y + target.height - marker.y, 160) };
    moveTo(ref.current, beside(around, width, height, barHeight.peek()));
  });

  function enlarge(id: string) {
    hovered.value = null;
    viewing.value = { comment: id };
  }

  return (
    <div
      ref={ref}
      id={CARD_ID}
      class={`card surface delays-shot${sent ? ' pressable' : ''}`}
      role="tooltip"
      hidden={!thread}
    >
      {thread && (
        <>
          <div class="subject">
            <Subject pin={thread.latest.pin} />
            <ViewBadges view={thread.latest.view} />
          </div>
          <Conversation thread={thread} brief={3} />
          {optionsOf(thread) && (
            <Button class="primary" onClick={() => enlarge(thread.id)}>
              See the options
            </Button>
          )}
          {sent?.after && !optionsOf(thread) && (
            <Button class="comparison" title="Look closer" onClick={() => enlarge(sent.id)}>
              <Comparison pair={pairOf(sent)} />
            </Button>
          )}
          {sent ? <ThreadActions thread={thread} /> : <p class="hint">Click to edit</p>}
        </>
      )}
    </div>
  );
}
