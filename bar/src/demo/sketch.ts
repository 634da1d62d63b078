// A page cannot photograph itself, so these draw approximations of its elements, as PNGs in base64.
import type { Box, Size } from '../protocol';

export type Sketch = Size & { data: string };

/** The same sizes that the supervisor uses to frame an element. */
const [MARGIN, MIN_WIDTH, MIN_HEIGHT] = [48, 420, 240];

function backgroundOf(element: Element | null): string {
  if (!element) return '#fff';
  const colour = getComputedStyle(element).backgroundColor;
  return colour === 'rgba(0, 0, 0, 0)' ? backgroundOf(element.parentElement) : colour;
}

function paint(context: CanvasRenderingContext2D, element: Element, ink?: string) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { font, color, textAlign } = getComputedStyle(element);
  context.fillStyle = backgroundOf(element);
  context.fillRect(x, y, width, height);
  if (element instanceof HTMLImageElement) {
    context.filter = ink ? 'hue-rotate(140deg)' : 'none';
    context.drawImage(element, x, y, width, height);
    context.filter = 'none';
  }
  const centred = textAlign === 'center';
  context.font = font;
  context.fillStyle = ink ?? color;
  context.textAlign = centred ? 'center' : 'left';
  context.textBaseline = 'middle';
  context.fillText(element.textContent.trim(), centred ? x + width / 2 : x, y + height / 2, width);
}

function picture({ x, y, width, height }: Box, draw: (context: CanvasRenderingContext2D) => void): string {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, width * devicePixelRatio);
  canvas.height = Math.max(1, height * devicePixelRatio);
  const context = canvas.getContext('2d');
  if (context) {
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(-x, -y);
    draw(context);
  }
  return canvas.toDataURL().split(',')[1] ?? '';
}

export const sketch = (element: Element, ink?: string): string =>
  picture(element.getBoundingClientRect(), (context) => paint(context, element, ink));

/** Draws an element, outlined, among its neighbours. If `ink` is null, the outline is drawn without the element. */
export function sketchAround(element: Element, neighbours: Element[], ink?: string | null): Sketch {
  const box = element.getBoundingClientRect();
  const width = Math.round(Math.min(innerWidth, Math.max(MIN_WIDTH, box.width + 2 * MARGIN)));
  const height = Math.round(Math.max(MIN_HEIGHT, box.height + 2 * MARGIN));
  const frame = { x: box.x - (width - box.width) / 2, y: box.y - (height - box.height) / 2, width, height };
  return sketchPart(frame, element, neighbours, ink);
}

/** The whole viewport, with an element outlined unless that is turned off. */
export const sketchScreen = (element: Element, neighbours: Element[], ink?: string | null, outlined = true): Sketch =>
  sketchPart({ x: 0, y: 0, width: innerWidth, height: innerHeight }, element, neighbours, ink, outlined);

function sketchPart(frame: Box, element: Element, neighbours: Element[], ink?: string | null, outlined = true): Sketch {
  const box = element.getBoundingClientRect();
  const { width, height } = frame;
  const data = picture(frame, (context) => {
    context.fillStyle = backgroundOf(document.body);
    context.fillRect(frame.x, frame.y, width, height);
    for (const other of neighbours) if (other !== element) paint(context, other);
    if (ink !== null) paint(context, element, ink);
    context.strokeStyle = '#e5484d';
    context.lineWidth = 2;
    if (outlined) context.strokeRect(box.x - 4, box.y - 4, box.width + 8, box.height + 8);
  });
  return { data, width, height };
}
