// Pictures are drawn on canvases, because a page's CSP can forbid images.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box } from '../../../protocol';
import { useBar } from '../context';

const THUMBNAIL_PIXELS = 800;
/** How much a picture is enlarged, where there is room. */
const MAGNIFICATION = 2;
/** How coarsely a picture is searched for its blank margins. */
const [COLUMNS, ROWS] = [100, 16];

/** The first and last columns, of `COLUMNS`, in which any of the pictures differs from its own corner. */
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

/** One crop for all the pictures, so that they keep one scale. A thumbnail's leaves out the margins they share. */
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
  canvas.style.width = `${(width * (large ? MAGNIFICATION : 1)) / devicePixelRatio}px`;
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
export const Picture = (props: PictureProps) => <Canvas key={`${props.name} ${props.partner}`} {...props} />;

function Canvas({ name, label, large = false, partner }: PictureProps) {
  const { pictures } = useBar();
  const ref = useRef<HTMLCanvasElement>(null);
  const [failed, setFailed] = useState(false);

  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const load = async () => {
      const bitmap = await pictures(name);
      draw(canvas, bitmap, sharedCrop(partner ? [bitmap, await pictures(partner)] : [bitmap], large), large);
    };
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      load().catch(() => setFailed(true));
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [pictures, name, partner, large]);

  return failed ? 'Could not be loaded' : <canvas ref={ref} role="img" aria-label={label} width={1} height={1} />;
}
