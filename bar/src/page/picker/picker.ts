import type { Driver } from '../../driver/driver';
import { isCovered } from '../dom/occlusion';
import { bringIntoSight } from '../dom/part';
import { Tree } from '../dom/tree';
import type { Frames } from '../frames/child-frames';
import type { Answers, Find, Order, Question, Report } from '../frames/messages';
import { Hover } from '../select/hover';
import { Select } from '../select/select';
import type { Owns } from '../surface';
import { Tracker } from '../track/tracker';
import { describePick, findSelection, liftFind } from './describe-pick';

/**
 * Picks and follows elements in one document. The top document and every frame can have one: each takes orders from
 * the one around it, and reports to it, for itself and for the frames inside.
 */
export class Picker {
  readonly select: Select;
  readonly tracker: Tracker;
  readonly #tree: Tree;
  readonly #frames: Frames;

  constructor(
    private readonly driver: Driver,
    owns: Owns,
    frames: Frames,
    private readonly report: (report: Report) => void,
  ) {
    const tree = new Tree(driver, owns);
    this.#tree = tree;
    this.#frames = frames;
    this.select = new Select(tree, this.#frames, new Hover(driver, tree), {
      report,
      pick: (element, part) => report({ type: 'pick', find: describePick(driver, tree, element, part) }),
    });
    this.tracker = new Tracker(tree, this.#frames, (whereabouts) => report({ type: 'moved', whereabouts }));
  }

  obey(order: Order): void {
    if (order.type === 'select') this.select.set(order.on);
    else if (order.type === 'steer') this.select.steer(order.key);
    else if (order.type === 'track') this.tracker.track(order.targets);
    else this.#reveal(order.id);
  }

  answer<K extends keyof Answers>({ about, id = '' }: Question<K>): Promise<Answers[K] | null> {
    const answerers: { [A in keyof Answers]: () => Promise<Answers[A] | null> } = {
      selection: () => this.#selection(),
      pin: () => this.#pin(id),
      cover: () => this.#isCovered(id),
    };
    return answerers[about]();
  }

  /** A new document has started in the frame. */
  greet(frame: Element): void {
    this.select.coverSilentFrames();
    this.tracker.greet(frame);
  }

  hear(frame: Element, report: Report): void {
    if (!frame.isConnected) return;
    if (report.type === 'aim') this.select.aimWithin(frame, report.aim);
    else if (report.type === 'exit') this.select.aimAt(frame);
    else if (report.type === 'moved') this.tracker.hear(frame, report.whereabouts);
    else if (report.type === 'pick') this.report({ ...report, find: liftFind(this.#tree, frame, report.find) });
  }

  async #pin(id: string): Promise<Find | null> {
    const { end, beyond, target } = this.tracker.trail(id) ?? {};
    if (!end) return null;
    return beyond ? this.#ask(end, { about: 'pin', id }) : describePick(this.driver, this.#tree, end, target?.part);
  }

  async #isCovered(id: string): Promise<boolean | null> {
    const { end, beyond } = this.tracker.trail(id) ?? {};
    if (!end) return null;
    const box = this.tracker.inSight(id);
    if (box && isCovered(this.#tree, end, box)) return true;
    return beyond ? this.#frames.ask(end, { about: 'cover', id }) : false;
  }

  async #selection(): Promise<Find | null> {
    // Every frame keeps a selection of its own, and the one that has the focus shows the latest.
    const frames = this.#frames.all();
    const focused = frames.find((frame) => frame === (frame.getRootNode() as Document).activeElement);
    const find =
      (focused && (await this.#ask(focused, { about: 'selection' }))) ?? (await findSelection(this.driver, this.#tree));
    return (
      find ?? (await Promise.all(frames.map((frame) => this.#ask(frame, { about: 'selection' })))).find(Boolean) ?? null
    );
  }

  async #ask(frame: Element, question: Question<'selection' | 'pin'>): Promise<Find | null> {
    const find = await this.#frames.ask(frame, question);
    return find && frame.isConnected ? liftFind(this.#tree, frame, find) : null;
  }

  #reveal(id: string) {
    const trail = this.tracker.trail(id);
    if (!trail?.end) return;
    bringIntoSight(this.#tree, trail.end, trail.beyond ? undefined : trail.target.part);
    if (trail.beyond) this.#frames.tell(trail.end, { type: 'reveal', id });
  }
}
