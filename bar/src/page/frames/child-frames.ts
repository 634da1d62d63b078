import type { Driver } from '../../driver/driver';
import type { Answers, Question, Report, ToChild, ToParent } from './messages';

/** A frame that is frozen or has been unloaded never answers. */
const ANSWER_TIMEOUT_MS = 2000;

export interface FrameEvents {
  /** A new document has started in the frame, and has not been sent any orders yet. */
  hello(frame: Element): void;
  report(frame: Element, report: Report): void;
}

/** The direct child frames of this document that run our script, keyed by frame element. */
export class ChildFrames {
  readonly #ids = new Map<Element, string>();
  readonly #waiting = new Map<number, (answer: unknown) => void>();
  #serial = 0;

  constructor(
    private readonly driver: Driver,
    events: FrameEvents,
  ) {
    driver.onChild((body, id, frame) => {
      const message = body as ToParent;
      if (!frame) return;
      if (!this.#ids.has(frame)) this.#forgetRemoved();
      this.#ids.set(frame, id);
      if (message.type === 'hello') events.hello(frame);
      else if (message.type === 'answer') this.#waiting.get(message.serial)?.(message.answer);
      else events.report(frame, message);
    });
  }

  has(frame: Element): boolean {
    return this.#ids.has(frame);
  }

  all(): Element[] {
    this.#forgetRemoved();
    return [...this.#ids.keys()];
  }

  #forgetRemoved() {
    for (const frame of this.#ids.keys()) if (!frame.isConnected) this.#ids.delete(frame);
  }

  tell(frame: Element, message: ToChild): void {
    const id = this.#ids.get(frame);
    if (id) this.driver.toChild(id, message);
  }

  async ask<K extends keyof Answers>(frame: Element, question: Question<K>): Promise<Answers[K] | null> {
    const serial = ++this.#serial;
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const timer = setTimeout(resolve, ANSWER_TIMEOUT_MS, null);
    this.#waiting.set(serial, resolve);
    this.tell(frame, { type: 'ask', serial, question });
    const answer = await promise;
    clearTimeout(timer);
    this.#waiting.delete(serial);
    return answer as Answers[K] | null;
  }
}
