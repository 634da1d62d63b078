import type { Driver } from '../../driver/driver';
import { intercept } from '../../intercept';
import type { Report } from '../frames/messages';
import type { Recorder } from '../record/recorder';
import type { Owns } from '../surface';

/**
 * Passes the reviewer's input to the `Recorder`, which is loaded on demand. Returns a function that runs jobs on the
 * recorder in order. Call this after installing the shields, so that events meant for the bar or Select are not
 * recorded.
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
