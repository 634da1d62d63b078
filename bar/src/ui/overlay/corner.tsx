import { useLayoutEffect } from 'preact/hooks';
import * as icons from '../icons';
import { isLive } from '../model/review';
import { Button, Icon } from './components/button';
import { useBar } from './context';

const NAME = 'Unfold the bar';

/** The button that stands in for the strip while it is folded. */
export function Corner() {
  const { model, host, focus } = useBar();
  const folded = model.folded.value;
  const request = model.focusRequest.value;
  useLayoutEffect(() => {
    const button = host.layer.querySelector<HTMLElement>('.corner');
    if (button && request?.on === 'strip') host.focus(button);
  }, [request, host]);

  function unfold() {
    model.folded.value = false;
    focus('strip');
  }
  return folded ? (
    <Button class="corner hides-for-shot" aria-label={NAME} title={NAME} onClick={unfold}>
      <Icon path={model.selecting.value ? icons.crosshair : icons.comment} />
      {isLive(model.state.value) && <b class="live">Live</b>}
    </Button>
  ) : null;
}
