import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Drawing, Note } from '../../../protocol';
import * as icons from '../../icons';
import { shownWith } from '../../model/note';
import { Button, IconButton } from '../../overlay/components/button';
import { useBar } from '../../overlay/context';
import { paint } from './strokes';
import { useBitmap } from './use-bitmap';

const PIXELS = 400;

/** A note's drawing, in its box. Clicking it reopens the drawing. */
export function DrawingThumbnail({ note, drawing }: { note: Note; drawing: Drawing }) {
  const { model, notes, tools, undo, focus } = useBar();
  const bitmap = useBitmap(drawing.picture);
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (ref.current && bitmap) paint(ref.current, bitmap, drawing.strokes);
  }, [bitmap, drawing]);

  async function set(to?: Drawing) {
    const now = [model.floating.value, ...model.aside.value].find((one) => one?.key === note.key);
    if (now) notes.change(now.key, { shown: shownWith(now, { drawing: to }) });
  }
  function remove() {
    undo.perform({ text: 'Drawing removed.', apply: () => set(undefined), revert: () => set(drawing) });
    focus('floating');
  }

  return (
    <div class="pictures">
      <div class="attachment">
        <Button class="thumbnail" aria-label="Edit drawing" onClick={() => (tools.open.value = 'draw')}>
          {bitmap && <canvas ref={ref} width={PIXELS} height={Math.round((PIXELS * bitmap.height) / bitmap.width)} />}
        </Button>
        <IconButton name="Remove drawing" path={icons.close} onClick={remove} />
      </div>
    </div>
  );
}
