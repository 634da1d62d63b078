import { useLayoutEffect, useState } from 'preact/hooks';
import { DRAWING_UNITS } from '../../../protocol';
import { useBar, useEvents } from '../../overlay/context';
import { clamp, pointOf, type Sketcher } from './sketcher';
import { type Point, paint } from './strokes';

/** How far an arrow key moves the cursor, in pixels on the screen: alone, and with Shift. */
const [STEP, LONG_STEP] = [10, 60];
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface PadProps {
  sketcher: Sketcher;
  picture: string;
  bitmap: ImageBitmap;
}

/** The picture to draw on. The pointer draws any stroke, and the keyboard draws arrows. */
export function Pad({ sketcher, picture, bitmap }: PadProps) {
  const { host } = useBar();
  const { width, height } = bitmap;
  const bottom = (DRAWING_UNITS * height) / width;
  /** The keyboard's cursor. It is shown once a key has been used. */
  const [cursor, setCursor] = useState<Point | null>(null);
  const [strokes, unfinished] = [sketcher.strokes.value, sketcher.unfinished.value];

  const ref = useEvents<HTMLCanvasElement>({
    pointerdown(event) {
      const canvas = ref.current;
      if (!canvas || event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      setCursor(null);
      sketcher.begin({ canvas, picture }, sketcher.shape.value, pointOf(canvas, event), event.pointerId);
    },
    keydown(event) {
      const [canvas, direction] = [ref.current, DIRECTIONS[event.key]];
      if (!canvas || !(direction || event.key === ' ') || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [x, y] = cursor ?? [DRAWING_UNITS / 2, bottom / 2];
      const step = ((event.shiftKey ? LONG_STEP : STEP) * DRAWING_UNITS) / canvas.offsetWidth;
      const point = clamp(canvas, direction ? [x + direction[0] * step, y + direction[1] * step] : [x, y]);
      setCursor(point);
      if (direction) sketcher.extend(point);
      else if (event.repeat) return true;
      else if (sketcher.isDrawing.value) sketcher.finish();
      else sketcher.begin({ canvas, picture }, 'arrow', point);
      return true;
    },
  });

  useLayoutEffect(() => {
    if (ref.current) host.focus(ref.current);
    return sketcher.abandon;
  }, [ref, host, sketcher]);
  useLayoutEffect(() => {
    if (ref.current) paint(ref.current, bitmap, unfinished ? [...strokes, unfinished] : strokes);
  }, [ref, bitmap, strokes, unfinished]);

  return (
    <div class="pad" style={{ '--ratio': `${width / height}` }}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: a screen reader must pass the arrow keys on. */}
      <canvas
        ref={ref}
        width={width}
        height={height}
        role="application"
        aria-label="Picture to draw on"
        aria-describedby="drawing-keys"
        tabIndex={0}
      />
      {cursor && <i style={{ left: `${(100 * cursor[0]) / DRAWING_UNITS}%`, top: `${(100 * cursor[1]) / bottom}%` }} />}
    </div>
  );
}
