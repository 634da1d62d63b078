import type { Driver } from '../../driver/driver';
import { Frames } from '../frames/child-frames';
import type { Answers, Order, Question, Report } from '../frames/messages';
import type { Picker } from '../picker/picker';
import type { Owns } from '../surface';
import { shield } from './input-shield';

/**
 * The little of picking and following that every document needs from its start: it hears input before the page does,
 * and knows its frames. The `Picker` does the rest, and is fetched once Select is on or there is a pin to follow.
 */
export class LazyPicker {
  #selecting = false;
  #picker?: Picker;
  #coming?: Promise<Picker>;
  /** Tells a new picker where the pointer rests. */
  #lastPointer?: (picker: Picker) => void;
  readonly #frames: Frames;

  /** Make it while the script first runs. */
  constructor(
    private readonly driver: Driver,
    private readonly owns: Owns,
    private readonly report: (report: Report) => void,
  ) {
    this.#frames = new Frames(driver, {
      hello: (frame) => {
        if (this.#selecting) this.#frames.tell(frame, { type: 'select', on: true });
        this.#picker?.greet(frame);
      },
      report: (frame, message) => {
        if (message.type === 'command' || message.type === 'key') report(message);
        else this.#wake((picker) => picker.hear(frame, message));
      },
    });
    shield(() => this.#selecting, owns, {
      pointer: (event, ours) => {
        this.#lastPointer = (picker) => picker.select.onPointer(event, ours);
        if (this.#coming) this.#wake(this.#lastPointer);
      },
      steer: (key) => report({ type: 'key', key }),
      tabbed: (element) => this.#wake((picker) => picker.select.aimAt(element)),
      command: (command) => report({ type: 'command', command }),
    });
  }

  obey(order: Order): void {
    if (order.type === 'select') {
      if (order.on === this.#selecting) return;
      this.#selecting = order.on;
      for (const frame of this.#frames.all()) this.#frames.tell(frame, order);
    }
    if (order.type === 'track' && order.targets.length === 0 && !this.#coming) return;
    this.#wake((picker) => picker.obey(order));
  }

  answer<K extends keyof Answers>(question: Question<K>): Promise<Answers[K] | null> {
    return new Promise((resolve) => this.#wake((picker) => resolve(picker.answer(question))));
  }

  /** Acts on an arrow or Enter. False if there is nothing for it to do. */
  steer(key: string): boolean {
    if (this.#picker) return this.#picker.select.steer(key);
    if (this.#selecting) this.obey({ type: 'steer', key });
    return this.#selecting;
  }

  /** Says that the document has changed route. */
  arrive(): void {
    this.#picker?.tracker.arrive();
  }

  /** Runs `job` now if the picker is here, and otherwise when it comes, in order. */
  #wake(job: (picker: Picker) => void) {
    if (this.#picker) return job(this.#picker);
    if (!this.#coming) {
      this.#coming = this.driver.load<{ Picker: typeof Picker }>('picker').then(({ Picker: Fetched }) => {
        this.#picker = new Fetched(this.driver, this.owns, this.#frames, this.report);
        return this.#picker;
      });
      void this.#coming.then(this.#lastPointer);
    }
    void this.#coming.then(job);
  }
}
