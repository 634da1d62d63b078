import { useLayoutEffect, useState } from 'preact/hooks';
import type { Note } from '../../../protocol';
import * as icons from '../../icons';
import { isEdit } from '../../model/note';
import { Button, Icon, KeyHint } from '../../overlay/components/button';
import { useBar, useEvents } from '../../overlay/context';
import { Pad } from './pad';
import type { Shape, Sketcher } from './sketcher';
import { useBitmap } from './use-bitmap';

const SHAPES: [Shape, string, string][] = [
  ['pen', 'Pen', icons.edit],
  ['arrow', 'Arrow', icons.elsewhere],
];

/** The name of the picture to draw on: that of the note's drawing, or else a new copy of the comment's picture. */
function usePicture(note: Note): string | undefined {
  const { model, session, tools, focus, warn } = useBar();
  const [picture, setPicture] = useState(note.shown?.drawing?.picture);
  const [first] = useState(note);
  useLayoutEffect(() => {
    if (first.shown?.drawing) return;
    model.capturing.value++;
    session
      .request('commentPicture', { note: first })
      .then(({ name }) => setPicture(name))
      .catch((reason) => {
        tools.open.value = null;
        focus('floating');
        warn(reason);
      })
      .finally(() => model.capturing.value--);
  }, [first, model, session, tools, focus, warn]);
  return picture;
}

/** A full-page dialog for drawing on the floating note's picture. */
export function DrawSheet({ note, sketcher }: { note: Note; sketcher: Sketcher }) {
  const { model, host, notes, tools, focus } = useBar();
  const picture = usePicture(note);
  const bitmap = useBitmap(picture);
  const count = sketcher.strokes.value.length;

  function close() {
    sketcher.finish();
    tools.open.value = null;
    focus('floating');
  }
  function add() {
    close();
    notes.add('floating');
  }
  /** Wraps an action so that the focus returns to the canvas afterwards. */
  const thenDraw = (act: () => void) => () => {
    act();
    const canvas = ref.current?.querySelector('canvas');
    if (canvas) host.focus(canvas);
  };

  const ref = useEvents<HTMLDivElement>({
    keydown(event) {
      const { key, ctrlKey, metaKey, shiftKey, repeat } = event;
      if ((ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === 'z') sketcher.undo();
      else if (key === 'Escape') (sketcher.isDrawing.value ? sketcher.abandon : close)();
      else if (key !== 'Enter' || host.root.activeElement?.localName === 'button') return;
      // The Enter that pressed Draw may still be held.
      else if (!repeat) add();
      event.preventDefault();
      return true;
    },
  });
  useLayoutEffect(() => {
    if (ref.current && !ref.current.contains(host.root.activeElement)) host.focus(ref.current);
  }, [ref, host]);

  return (
    <div ref={ref} class="viewer drawing delays-shot" role="dialog" aria-label="Drawing" tabIndex={-1}>
      <div class="surface">
        <div class="drawing-tools">
          {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form, and brings a layout of its own. */}
          <div class="segments" role="group" aria-label="Shape">
            {SHAPES.map(([shape, name, icon]) => (
              <Button
                key={shape}
                class="quiet"
                aria-pressed={shape === sketcher.shape.value}
                onClick={thenDraw(() => (sketcher.shape.value = shape))}
              >
                <Icon path={icon} />
                {name}
              </Button>
            ))}
          </div>
          <Button
            class="quiet square"
            aria-label="Undo"
            title="Undo"
            disabled={count === 0}
            onClick={thenDraw(sketcher.undo)}
          >
            <Icon path={icons.undo} />
          </Button>
          <Button class="done" title="Go back to the comment, and keep the drawing" onClick={close}>
            Done
          </Button>
          <Button class="primary" onClick={add}>
            {isEdit(model.state.value, note) ? 'Save' : 'Add'}
            <KeyHint name="↵" />
          </Button>
        </div>
        <div class="paper">{picture && bitmap && <Pad sketcher={sketcher} picture={picture} bitmap={bitmap} />}</div>
        <p class="drawing-keys hint">
          <span id="drawing-keys" class="cut">
            Arrow keys move. Space starts and ends an arrow.
          </span>
          <span role="status">{count === 1 ? '1 stroke' : `${count} strokes`}</span>
        </p>
      </div>
    </div>
  );
}
