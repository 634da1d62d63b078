import type { Driver } from '../../driver/driver';
import { intercept } from '../../intercept';
import type { Report } from '../frames/messages';
import type { Recorder } from '../record/recorder';
import type { Owns } from '../surface';

/**
 * Hears the reviewer's input for the `Recorder`, which it fetches, and gives a function that runs jobs on that in order.
 * Call it after the shields: what they have stopped was meant for the bar or for Select.
 */
export function lazyRecorder(driver: Driver, owns: Owns, hovered: Element[], report: (report: Report) => void) {
  let recorder: Recorder | undefined;
  let loading: Promise<Recorder> | undefined;

  function use(job: (recorder: Recorder) => void) {
    if (recorder) return job(recorder);
    loading ??= driver
      .load<{ Recorder: typeof Recorder }>('recorder')
      .then((script) => (recorder = new script.Recorder(driver, owns, hovered, report)));
    void loading.then(job);
  }

  intercept(
    ['pointerover', 'pointerdown', 'mousedown', 'pointerup', 'click', 'contextmenu', 'keydown', 'beforeinput', 'input'],
    (event) => {
      const [target] = event.composedPath();
      if (event.isTrusted && !event.cancelBubble) use((loaded) => loaded.hear(event, target));
    },
  );
  return use;
}
