import { MAX_PICTURE_BYTES, type Session } from '../../protocol';

/** The session's pictures. They are drawn on canvases, because a page's CSP can forbid images. */
export interface Pictures {
  /** Fills `canvas` once it is scrolled into sight, no more than `limit` pixels on a side. */
  paint(canvas: HTMLCanvasElement, name: string, limit: number): void;
}

const MAX_CACHED = 24;

/** Stores a pasted or dropped picture, and gives its name. */
export async function upload(session: Session, file: File): Promise<string> {
  if (!/^image\/(png|jpeg|gif|webp)$/.test(file.type)) throw new Error('A picture must be a PNG, JPEG, GIF or WebP.');
  if (file.size > MAX_PICTURE_BYTES) throw new Error(`A picture can be ${MAX_PICTURE_BYTES >> 20} MiB at most.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return (await session.request('attach', { data: btoa(binary) })).name;
}

async function download(session: Session, name: string): Promise<Blob> {
  const binary = atob((await session.request('picture', { name })).data);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}

export function createPictures(session: Session): Pictures {
  const cache = new Map<string, Promise<Blob>>();

  async function draw(canvas: HTMLCanvasElement, name: string, limit: number) {
    const blob = cache.get(name) ?? download(session, name);
    cache.set(name, blob);
    for (const oldest of cache.keys()) if (cache.size > MAX_CACHED) cache.delete(oldest);
    const bitmap = await createImageBitmap(await blob);
    const scale = Math.min(1, limit / Math.max(bitmap.width, bitmap.height));
    canvas.width = Math.ceil(bitmap.width * scale);
    canvas.height = Math.ceil(bitmap.height * scale);
    canvas.style.setProperty('--width', `${bitmap.width / devicePixelRatio}px`);
    const context = canvas.getContext('2d');
    if (context) context.imageSmoothingQuality = 'high';
    context?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
  }

  return {
    paint(canvas, name, limit) {
      const observer = new IntersectionObserver((entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        draw(canvas, name, limit).catch(() => {
          cache.delete(name);
          canvas.replaceWith('Could not be loaded');
        });
      });
      observer.observe(canvas);
    },
  };
}
