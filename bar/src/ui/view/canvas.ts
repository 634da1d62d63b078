// Pictures are drawn on canvases, because a page's CSP can forbid images.
import type { Box } from '../../protocol';
import type { Bar } from '../bar';
import { h, named } from './dom';

const THUMBNAIL_PIXELS = 800;
/** How much a picture is enlarged, where there is room. */
const MAGNIFICATION = 2;
/** How coarsely a picture is searched for its blank margins. */
const [COLUMNS, ROWS] = [100, 16];

/** The first and last columns, of `COLUMNS`, in which any of the pictures differs from its own corner. */
function inked(bitmaps: ImageBitmap[]): [number, number] {
  const context = new OffscreenCanvas(COLUMNS, ROWS).getContext('2d', { willReadFrequently: true });
  const columns: number[] = [];
  if (context) {
    context.imageSmoothingQuality = 'high';
    for (const bitmap of bitmaps) {
      context.drawImage(bitmap, 0, 0, COLUMNS, ROWS);
      new Uint32Array(context.getImageData(0, 0, COLUMNS, ROWS).data.buffer).forEach((pixel, at, pixels) => {
        if (pixel !== pixels[0]) columns.push(at % COLUMNS);
      });
    }
  }
  return columns.length > 0 ? [Math.min(...columns), Math.max(...columns)] : [0, COLUMNS];
}

/** One window for all the pictures, so that they keep one scale. A thumbnail's leaves out the margins they share. */
function windowOn(bitmaps: ImageBitmap[], large: boolean): Box {
  const width = Math.max(...bitmaps.map(({ width }) => width));
  const height = Math.max(...bitmaps.map(({ height }) => height));
  const whole = large || width < 3 * height || bitmaps.some((bitmap) => bitmap.width < width);
  const [first, last] = whole ? [0, COLUMNS] : inked(bitmaps);
  const x = (Math.max(0, first - 2) * width) / COLUMNS;
  return { x, y: 0, width: (Math.min(COLUMNS, last + 3) * width) / COLUMNS - x, height };
}

/** A picture, fetched when it comes into sight. `partner` is the one that it will be compared with. */
export function picture({ pictures }: Bar, name: string, label: string, large = false, partner?: string): HTMLElement {
  const canvas = named(h('canvas'), 'img', label);
  canvas.width = canvas.height = 1;

  async function draw() {
    const bitmap = await pictures(name);
    const bitmaps = partner ? [bitmap, await pictures(partner)] : [bitmap];
    const { x, width, height } = windowOn(bitmaps, large);
    const scale = large ? 1 : Math.min(1, THUMBNAIL_PIXELS / Math.max(width, height));
    canvas.width = Math.ceil(width * scale);
    canvas.height = Math.ceil(height * scale);
    canvas.style.width = `${(width * (large ? MAGNIFICATION : 1)) / devicePixelRatio}px`;
    const context = canvas.getContext('2d');
    if (!context) return;
    context.imageSmoothingQuality = 'high';
    context.scale(scale, scale);
    context.drawImage(bitmap, -Math.round(x), 0);
  }

  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    draw().catch(() => canvas.replaceWith('Could not be loaded'));
  });
  observer.observe(canvas);
  return canvas;
}
