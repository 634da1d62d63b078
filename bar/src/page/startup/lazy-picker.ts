import type { Driver } from '../../driver/driver';
import { intercept } from '../../intercept';
import { ChildFrames } from '../frames/child-frames';
import type { Order, Report } from '../frames/messages';
import type { Picker } from '../picker/picker';
import type { Recorder } from '../record/recorder';
import type { Owns } from '../surface';
import { shieldInput } from './input-shield';
import { lazyRecorder } from './lazy-recorder';

const MAX_HOVERED = 200;

/**
 * The part of picking that every document needs from the start: it intercepts input and keeps track of child frames.
 * `Picker` does the rest, and is loaded when Select is turned on or there is a pin to track.
 */
export class LazyPicker {
  #selecting = false;
  #selectingSince = 0;
  /** The events of the last press outside Select, and when it began, in ms since the epoch. */
  #lastPress = { at: 0, events: [] as PointerEvent[] };
  #picker?: Picker;
  #loading?: Promise<Picker>;
  /** Replays the last pointer event, so that a newly loaded picker knows where the pointer is. */
  #replayPointer?: (picker: Picker) => void;
  readonly #frames: ChildFrames;
  /** The elements that the pointer recently passed over, oldest first. One of them may have opened the current menu. */
  readonly #hovered: Element[] = [];
  /** The last of those elements whose event reached the page, or false if the pointer then moved to the bar. */
  #heard: Element | false = false;
  /** Like `use`, for the recorder. */
  readonly record: (job: (recorder: Recorder) => void) => void;

  /** Construct this when the script starts. */
  constructor(
    private readonly driver: Driver,
    private readonly owns: Owns,
    private readonly report: (report: Report) => void,
  ) {
    this.#frames = new ChildFrames(driver, {
      hello: (frame) => {
        if (this.#selecting) this.#frames.tell(frame, { type: 'select', on: true, at: this.#selectingSince });
        this.#picker?.frameLoaded(frame);
      },
      report: (frame, message) => {
        if (message.type === 'command' || message.type === 'key') report(message);
        else if (message.type === 'step') this.record((recorder) => recorder.fromFrame(frame, message.step));
        else void this.use((picker) => picker.handleReport(frame, message));
      },
    });
    shieldInput(() => this.#selecting, owns, {
      pointer: (event, ours) => {
        if (event.type === 'pointerover') {
          const entered = !ours && (event.composedPath()[0] as Element);
          if (entered && this.#hovered.push(entered) > MAX_HOVERED) this.#hovered.shift();
          if (!this.#selecting) this.#heard = entered;
        }
        if (!this.#selecting && !ours) this.#notePress(event);
        this.#replayPointer = (picker) => picker.select.onPointer(event, ours);
        this.useIfFetched(this.#replayPointer);
      },
      navigate: (key) => report({ type: 'key', key }),
      tabbed: (element) => this.use((picker) => picker.select.aimAt(element)),
      scroll: (control, event) => this.use((picker) => picker.select.scrollFrom(control, event)),
      command: (command) => report({ type: 'command', command }),
    });
    // End the preview on input, or the app's handlers and the recorder would mistake it for the page's own text. The
    // shields have already stopped any input that is not for the app.
    intercept(['pointerdown', 'keydown', 'beforeinput'], ({ isTrusted, cancelBubble }) => {
      if (isTrusted && !cancelBubble) this.#picker?.previewer.end();
    });
    this.record = lazyRecorder(driver, owns, this.#hovered, report);
    // In the top document the host hides these events, whether or not Select is on.
    if (window !== top) intercept(['blur', 'focusout'], (event) => this.#picker?.menus.hideBlur(event));
  }

  #notePress(event: PointerEvent) {
    if (event.type === 'pointerup' || event.type === 'pointercancel') this.#lastPress.events.push(event);
    else if (event.type === 'pointerdown')
      this.#lastPress = { at: Date.now() - (performance.now() - event.timeStamp), events: [event] };
  }

  handleOrder(order: Order): void {
    let missed: PointerEvent[] = [];
    if (order.type === 'select') {
      if (order.on === this.#selecting) return;
      [this.#selecting, this.#selectingSince] = [order.on, order.at];
      for (const frame of this.#frames.all()) this.#frames.tell(frame, order);
      // The order reaches a frame through the supervisor, so a click that was meant as a pick can arrive before it.
      if (order.on && this.#lastPress.at >= order.at) missed = this.#lastPress.events.splice(0);
    }
    void this.use((picker) => {
      picker.handleOrder(order);
      for (const event of missed) picker.select.onPointer(event, false);
    });
  }

  /** Handles an arrow key or Enter. Returns false if the key has no effect. */
  navigate(key: string): boolean {
    if (this.#picker) return this.#picker.select.navigate(key);
    if (this.#selecting) this.handleOrder({ type: 'navigate', key });
    return this.#selecting;
  }

  /** Runs `job` now if the picker is loaded. Otherwise it loads the picker, and then runs the waiting jobs in order. */
  async use<T>(job: (picker: Picker) => T): Promise<T> {
    if (this.#picker) return job(this.#picker);
    if (!this.#loading) {
      this.#loading = this.driver.load<{ Picker: typeof Picker }>('picker').then(({ Picker: Fetched }) => {
        this.#picker = new Fetched(this.driver, this.owns, this.#frames, this.report, this.#hovered, () => this.#heard);
        return this.#picker;
      });
      void this.#loading.then(this.#replayPointer);
    }
    return this.#loading.then(job);
  }

  /** Like `use`, but skips the job if nothing has requested the picker yet. */
  useIfFetched(job: (picker: Picker) => void): void {
    if (this.#loading) void this.use(job);
  }
}
