import type { Driver } from '../driver/driver';
import { type Find, findOf, findSelection, liftFind } from './find';
import type { Frames, Order, Question, Report } from './frames';
import { Hover } from './hover';
import { bringIntoSight } from './part';
import { Select } from './select';
import { Tracker } from './tracker';
import { type Owns, Tree } from './tree';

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
      pick: (element, part) => report({ type: 'pick', find: findOf(driver, tree, element, part) }),
    });
    this.tracker = new Tracker(tree, this.#frames, (whereabouts) => report({ type: 'moved', whereabouts }));
  }

  obey(order: Order): void {
    if (order.type === 'select') this.select.set(order.on);
    else if (order.type === 'steer') this.select.steer(order.key);
    else if (order.type === 'track') this.tracker.track(order.targets);
    else this.#reveal(order.id);
  }

  async answer({ id }: Question): Promise<Find | null> {
    if (id === undefined) return this.#selection();
    const trail = this.tracker.trail(id);
    if (!trail?.end) return null;
    return trail.beyond ? this.#ask(trail.end, { id }) : findOf(this.driver, this.#tree, trail.end, trail.target.part);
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

  async #selection(): Promise<Find | null> {
    // Every frame keeps a selection of its own, and the one that has the focus shows the latest.
    const frames = this.#frames.all();
    const focused = frames.find((frame) => frame === (frame.getRootNode() as Document).activeElement);
    const find = (focused && (await this.#ask(focused, {}))) ?? (await findSelection(this.driver, this.#tree));
    return find ?? (await Promise.all(frames.map((frame) => this.#ask(frame, {})))).find(Boolean) ?? null;
  }

  async #ask(frame: Element, question: Question): Promise<Find | null> {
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
