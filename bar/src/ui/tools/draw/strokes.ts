// The shapes of a drawing. A stroke is an outline to fill, so that the session can paint it without any pen logic.
import { getStroke } from 'perfect-freehand';
import { DRAWING_UNITS, MAX_STROKE_POINTS } from '../../../protocol';

/** In a drawing's units. */
export type Point = [x: number, y: number];
export type Stroke = number[];

/** As in browser/picture/strokes.go. */
const INK = '#f02d1a';
/** The library's thresholds are for a pen of about this size in pixels. */
const PEN_PIXELS = 5;

/** `pixel` is the size, in units, of a pixel on the reviewer's screen. */
export function penStroke(points: Point[], pixel: number): Stroke {
  const inPixels = points.map(([x, y]) => [x / pixel, y / pixel]);
  // A long stroke gets fewer points along its edge, until it is within the limit.
  for (let smoothing = 0.5, step = 1; ; smoothing *= 1.5, step++) {
    const sampled = inPixels.filter((_, index) => index % step === 0 || index === inPixels.length - 1);
    const outline = getStroke(sampled, { size: PEN_PIXELS, thinning: 0.2, streamline: 0.3, smoothing, last: true });
    if (outline.length <= MAX_STROKE_POINTS) return outline.flat().map((value) => Math.round(value * pixel));
  }
}

/** Returns null if the arrow is too short to have a direction. */
export function arrowStroke([fromX, fromY]: Point, [toX, toY]: Point, pixel: number): Stroke | null {
  const length = Math.hypot(toX - fromX, toY - fromY);
  if (length < 6 * pixel) return null;
  const [alongX, alongY] = [(toX - fromX) / length, (toY - fromY) / length];
  const head = Math.min(20 * pixel, length * 0.6);
  // Each point is a distance back from the tip and a distance to the side.
  const side: Point[] = [
    [length, pixel],
    [head * 0.8, head * 0.13],
    [head, head * 0.48],
  ];
  const outline: Point[] = [...side, [0, 0], ...side.map(([back, out]): Point => [back, -out]).reverse()];
  return outline
    .flatMap(([back, out]) => [toX - back * alongX - out * alongY, toY - back * alongY + out * alongX])
    .map(Math.round);
}

/** Paints a picture and its strokes at the canvas's size. */
export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, strokes: Stroke[]): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const scale = canvas.width / DRAWING_UNITS;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: INK, strokeStyle: '#fff', lineJoin: 'round', lineWidth: 1.5 });
  for (const stroke of strokes) {
    context.beginPath();
    for (let at = 0; at < stroke.length; at += 2)
      context.lineTo((stroke[at] ?? 0) * scale, (stroke[at + 1] ?? 0) * scale);
    context.closePath();
    context.stroke();
    context.fill();
  }
}
