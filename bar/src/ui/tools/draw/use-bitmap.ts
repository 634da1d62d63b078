import { useLayoutEffect, useState } from 'preact/hooks';
import { useBar } from '../../overlay/context';

/** One of the session's pictures, once it has been fetched. */
export function useBitmap(name?: string): ImageBitmap | undefined {
  const { pictures, warn } = useBar();
  const [loaded, setLoaded] = useState<{ name: string; bitmap: ImageBitmap }>();
  useLayoutEffect(() => {
    if (name) pictures(name).then((bitmap) => setLoaded({ name, bitmap }), warn);
  }, [name, pictures, warn]);
  return loaded?.name === name ? loaded?.bitmap : undefined;
}
