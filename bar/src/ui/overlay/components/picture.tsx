// Pictures are drawn on canvases, because a page's CSP can forbid images.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box, Framed, Size } from '../../../protocol';
import { useBar } from '../context';

const THUMBNAIL_PIXELS = 800;
/** How much a picture is enlarged, where there is room. */
const MAGNIFICATION = 2;
/** The size of the grid that is sampled to find a picture's blank margins. */
const [COLUMNS, ROWS] = [100, 16];

/** The first and last columns, of `COLUMNS`, in which any of the pictures differs from its top left pixel. */
function contentColumns(bitmaps: ImageBitmap[]): [number, number] {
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

/**
 * One crop for all the pictures, so that they keep one scale. For a thumbnail, it also removes the blank margins that
 * they share.
 */
function sharedCrop(bitmaps: ImageBitmap[], large: boolean): Box {
  const width = Math.max(...bitmaps.map(({ width }) => width));
  const height = Math.max(...bitmaps.map(({ height }) => height));
  const whole = large || width < 3 * height || bitmaps.some((bitmap) => bitmap.width < width);
  const [first, last] = whole ? [0, COLUMNS] : contentColumns(bitmaps);
  const x = (Math.max(0, first - 2) * width) / COLUMNS;
  return { x, y: 0, width: (Math.min(COLUMNS, last + 3) * width) / COLUMNS - x, height };
}

function draw(canvas: HTMLCanvasElement, bitmap: ImageBitmap, { x, width, height }: Box, large: boolean) {
  const scale = large ? 1 : Math.min(1, THUMBNAIL_PIXELS / Math.max(width, height));
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.imageSmoothingQuality = 'high';
  context.scale(scale, scale);
  context.drawImage(bitmap, -Math.round(x), 0);
}

interface PictureProps {
  name: string;
  label: string;
  large?: boolean;
  /** The picture that this one is compared with. */
  partner?: string;
}

/** One of the session's pictures, fetched when it comes into view. */
export function Picture({ name, label, large = false, partner }: PictureProps) {
  const { pictures } = useBar();
  async function paint(canvas: HTMLCanvasElement) {
    const bitmap = await pictures(name);
    const crop = sharedCrop(partner ? [bitmap, await pictures(partner)] : [bitmap], large);
    canvas.style.width = `${(crop.width * (large ? MAGNIFICATION : 1)) / devicePixelRatio}px`;
    draw(canvas, bitmap, crop, large);
  }
  return <Canvas key={`${name} ${partner}`} label={label} paint={paint} />;
}

interface FramedProps {
  framed: Framed;
  /** Pictures with the same `room` are shown at the same scale: actual size, or smaller if their frames require it. */
  room: Size;
  label: string;
  large?: boolean;
}

/** An element in its surroundings. */
export function FramedPicture({ framed: { picture, width, height }, room, label, large = false }: FramedProps) {
  const { pictures } = useBar();
  async function paint(canvas: HTMLCanvasElement) {
    const bitmap = await pictures(picture);
    draw(canvas, bitmap, { x: 0, y: 0, width: bitmap.width, height: bitmap.height }, large);
  }
  const style = {
    width: `min(${width}px, ${(100 * width) / room.width}cqw, ${(100 * width) / room.height}cqh)`,
    aspectRatio: `${width} / ${height}`,
  };
  return <Canvas key={picture} label={label} paint={paint} style={style} />;
}

interface CanvasProps {
  label: string;
  /** Called only once, so give each picture's Canvas its own `key`. */
  paint(canvas: HTMLCanvasElement): Promise<void>;
  style?: Record<string, string>;
}

function Canvas({ label, paint, style }: CanvasProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  const firstPaint = useRef(paint).current;
  const [failed, setFailed] = useState(false);

  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      firstPaint(canvas).catch(() => setFailed(true));
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [firstPaint]);

  if (failed) return 'Could not be loaded';
  return <canvas ref={ref} role="img" aria-label={label} width={1} height={1} style={style} />;
}
