import { useLayoutEffect, useState } from 'preact/hooks';
import { isMac } from '../../../page/shortcuts';
import { MAX_TARGETS, type Note } from '../../../protocol';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';
import { ownsElements } from '../model/elements';

function countOf({ pin, also = [] }: Note): string {
  if (also.length === 0) return '';
  if (pin?.region) return `Area + ${also.length}`;
  return `${also.length + 1} elements`;
}

function hintFor({ also = [] }: Note, selecting: boolean, picking: boolean): string {
  if (picking) return `Click, or use arrows and ${isMac() ? 'Return' : 'Enter'}`;
  if (!selecting) return 'Pick more elements';
  if (also.length === 0) return 'Shift+click to pick more elements';
  return also.length + 1 < MAX_TARGETS ? 'Shift+click adds or removes' : 'Shift+click removes one';
}

/** Whether the pointer has moved with Shift held, and Shift has not been let go since. */
function useShiftPointing(): boolean {
  const { intercept, host } = useBar();
  const [pointing, setPointing] = useState(false);
  useLayoutEffect(() => {
    intercept(['pointermove'], ({ isTrusted, shiftKey }) => isTrusted && setPointing(shiftKey));
    intercept(['keyup'], () => setPointing(false));
  }, [intercept]);
  // A text box's key events fire only in its own frame.
  useLayoutEffect(() => {
    const frame = pointing ? host.layer.querySelector<HTMLIFrameElement>('.floating iframe')?.contentDocument : null;
    const stop = () => setPointing(false);
    frame?.addEventListener('keyup', stop);
    return () => frame?.removeEventListener('keyup', stop);
  }, [pointing, host]);
  return pointing;
}

/** The floating box's line about its elements: how many there are, and how to pick more. It is never removed. */
export function ElementCount() {
  const { model, surface, further, focus } = useBar();
  const note = model.floating.value;
  const [selecting, picking] = [model.selecting.value, further.picking.value];
  const seeThrough = useShiftPointing() && selecting;
  if (!note || !ownsElements(note)) return null;

  function togglePicking() {
    if (picking) return focus('floating');
    model.selecting.value = further.picking.value = true;
  }

  function aim(event: KeyboardEvent) {
    if (!picking) return false;
    // With nothing aimed at, Enter presses the button again.
    const aims = event.key !== 'Enter' || (model.aim.value && !event.repeat);
    if (event.key === 'Escape') focus('floating');
    else if (!aims || !surface.handleKey(event)) return false;
    event.preventDefault();
    return true;
  }

  return (
    <div class={seeThrough ? 'element-count see-through' : 'element-count'}>
      <span class="hint cut" role="status">
        {note.also?.length ? <b>{`${countOf(note)} · `}</b> : null}
        {hintFor(note, selecting, picking)}
      </span>
      <Button
        class="quiet square"
        aria-label="Pick another element"
        title="Pick another element"
        aria-pressed={picking}
        onClick={togglePicking}
        events={{ keydown: aim }}
      >
        <Icon path={icons.plus} />
      </Button>
    </div>
  );
}
