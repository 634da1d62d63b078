import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Box, Comment } from '../../../protocol';
import { isUnsent } from '../../model/review';
import { Comparison, MissingParts, Reply, Subject } from '../components/comment';
import { useBar } from '../context';
import { beside, moveTo, visibleBox } from '../geometry';

export const CARD_ID = 'card';

/** The comment whose marker has the pointer or the focus. The element is always there, for markers to refer to. */
export function Card({ comment, marker }: { comment?: Comment; marker?: Box }) {
  const { locations, barHeight, width: barWidth } = useBar().model;
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!comment || !marker || !ref.current) return;
    const { offsetWidth: width, offsetHeight: height } = ref.current;
    const right = marker.x + marker.width;
    // Right of the marker is clear of its element. Failing that, under or over the element, at the marker's end.
    const target = visibleBox(locations.peek().get(comment.id)) ?? marker;
    const around =
      right + width + 24 < barWidth.peek()
        ? { x: right + 8, y: marker.y - 12, width: 0, height: 0 }
        : { x: right - width, y: marker.y, width, height: Math.min(target.y + target.height - marker.y, 160) };
    moveTo(ref.current, beside(around, width, height, barHeight.peek()));
  });

  return (
    <div ref={ref} id={CARD_ID} class="card surface delays-shot" role="tooltip" hidden={!comment}>
      {comment && (
        <>
          <div class="subject">
            <Subject pin={comment.pin} />
          </div>
          <p class="prose">{comment.body}</p>
          <MissingParts comment={comment} />
          <Reply comment={comment} />
          {comment.after && <Comparison comment={comment} />}
          <p class="hint">{isUnsent(comment) ? 'Click to edit' : `Round ${comment.sentIn}. Click to see more`}</p>
        </>
      )}
    </div>
  );
}
