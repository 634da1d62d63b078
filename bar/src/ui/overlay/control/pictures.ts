import { MAX_PICTURE_BYTES, type Session } from '../../../protocol';

/** Fetches one of the session's pictures. */
export type Pictures = (name: string) => Promise<ImageBitmap>;

const MAX_CACHED = 12;

/** Stores a pasted or dropped picture, and gives its name. */
export async function upload(session: Session, file: File): Promise<string> {
  if (!/^image\/(png|jpeg|gif|webp)$/.test(file.type)) throw new Error('A picture must be a PNG, JPEG, GIF or WebP.');
  if (file.size > MAX_PICTURE_BYTES) throw new Error(`A picture can be ${MAX_PICTURE_BYTES >> 20} MiB at most.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return (await session.request('attach', { data: btoa(binary) })).name;
}

async function download(session: Session, name: string): Promise<ImageBitmap> {
  const binary = atob((await session.request('picture', { name })).data);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return createImageBitmap(new Blob([bytes]));
}

export function createPictures(session: Session): Pictures {
  const cache = new Map<string, Promise<ImageBitmap>>();
  return (name) => {
    const bitmap = cache.get(name) ?? download(session, name);
    cache.set(name, bitmap);
    bitmap.catch(() => cache.delete(name));
    for (const oldest of cache.keys()) if (cache.size > MAX_CACHED) cache.delete(oldest);
    return bitmap;
  };
}
