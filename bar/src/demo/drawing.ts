// The demo's pictures for Draw, as PNGs in base64.
import { paint, type Stroke } from '../ui/tools/draw/strokes';
import { pinnable } from './elements';
import { sketchScreen } from './sketch';

export function sketchPage(selector?: string): string {
  const pinned = selector ? document.querySelector(selector) : null;
  return sketchScreen(pinned ?? document.createElement('p'), pinnable(), undefined, pinned !== null).data;
}

export async function withStrokes(clean: string, strokes: Stroke[]): Promise<string> {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(clean), (char) => char.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  paint(canvas, bitmap, strokes);
  return canvas.toDataURL().split(',')[1] ?? '';
}
