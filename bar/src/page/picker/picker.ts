import { load } from '../../anchor/stored';
import type { Driver } from '../../driver/driver';
import type { CheckPageRequest, Difference, FindWayRequest, Pin, Replay } from '../../protocol';
import { differenceOf, type Expected } from '../appearance/appearance';
import { boundsInParent } from '../dom/bounds';
import { isCovered } from '../dom/occlusion';
import { scrollToPart } from '../dom/part';
import { Tree } from '../dom/tree';
import type { ChildFrames } from '../frames/child-frames';
import type { Answers, Order, PickData, Question, Report } from '../frames/messages';
import { checkPage } from '../guide/check-page';
import { type ProbeRequest, Prober } from '../guide/prober';
import { Wayfinder } from '../guide/wayfinder';
import { type PreviewCall, Previewer } from '../preview/previewer';
import { Replayer } from '../replay/replayer';
import { ComponentNames } from '../select/component-names';
import { mainThingsIn } from '../select/main-things';
import { MenuHold } from '../select/menu-hold';
import { Select } from '../select/select';
import type { Ancestor, Owns, Pick } from '../surface';
import { Tracker } from '../track/tracker';
import { ancestorsOf, describeAncestor } from './ancestors';
import { chooseBreakpoints, mediaQueriesOf } from './breakpoints';
import { describePick, describeSelection, pickInParent, toPick } from './describe-pick';

/**
 * Picks and tracks elements in one document. The top document and every frame can have a Picker. Each gets orders from
 * its parent's Picker, and sends it reports for its own document and for nested frames.
 */
export class Picker {
  readonly select: Select;
  readonly tracker: Tracker;
  readonly menus: MenuHold;
  readonly replay: Replayer;
  readonly previewer: Previewer;
  readonly #prober: Prober;
  readonly #wayfinder: Wayfinder;
  readonly #tree: Tree;
  readonly #frames: ChildFrames;
  readonly #names: ComponentNames;

  constructor(
    private readonly driver: Driver,
    owns: Owns,
    frames: ChildFrames,
    private readonly report: (report: Report) => void,
    hovered: Element[],
    lastHeard: () => Element | false,
  ) {
    const tree = new Tree(driver, owns);
    this.#tree = tree;
    this.#frames = frames;
    this.menus = new MenuHold(driver, tree, hovered, lastHeard);
    this.replay = new Replayer(tree, frames, hovered);
    this.#prober = new Prober(tree, frames);
    this.#wayfinder = new Wayfinder(this.#prober);
    const names = new ComponentNames(driver);
    this.#names = names;
    this.select = new Select(tree, this.#frames, this.menus, names, {
      report,
      pick: async (element, part, pointer, further) => {
        // Wait until open menus can survive a focus change, because the comment box is about to take the focus.
        await Promise.all([this.menus.secure(), names.learn(element)]);
        this.previewer.end();
        this.replay.notePick({ element, ...this.menus.held() });
        const picked = { ...describePick(driver, tree, element, part, pointer), component: names.of(element) };
        const things = part && 'area' in part && !further ? mainThingsIn(tree, element, picked.box) : undefined;
        const inside = things?.map((thing) => describePick(driver, tree, thing, undefined, pointer));
        report({ type: 'pick', picked: { ...picked, further, inside } });
      },
    });
    this.tracker = new Tracker(tree, this.#frames, (locations) => report({ type: 'moved', locations }));
    this.previewer = new Previewer(driver, tree, frames, this.tracker, this.menus);
  }

  handleOrder(order: Order): void {
    if (order.type === 'select') this.select.set(order.on);
    else if (order.type === 'navigate') this.select.navigate(order.key);
    else if (order.type === 'track') this.tracker.track(order.targets);
    else this.#reveal(order.id);
  }

  answer<K extends keyof Answers>({ about, id = '', body }: Question<K>): Promise<Answers[K] | null> {
    const answerers: { [A in keyof Answers]: () => Promise<Answers[A] | null> } = {
      selection: () => this.#selection(),
      pin: () => this.#pin(id),
      ancestors: () => this.#ancestors(id),
      ancestor: () => this.#ancestor(id, body as number),
      cover: () => this.#isCovered(id),
      difference: () => this.#difference(id, body as Expected | undefined),
      preview: () => this.previewer.answer(id, body as PreviewCall),
      replay: () => this.replay.answer(body),
      probe: () => this.#prober.begin(0)(body as ProbeRequest),
    };
    return answerers[about]();
  }

  /** Handles a call from the supervisor in the top document. A page copy has no bar, so it passes no `inset`. */
  call(name: keyof Replay, params: unknown, inset?: number): Promise<unknown> {
    if (name === 'checkPage') return checkPage(this.#prober, params as CheckPageRequest);
    if (name === 'findWay') return this.#wayfinder.find(params as FindWayRequest, inset ?? 0);
    return this.replay.call(name, params, inset);
  }

  // These members are used only in the top document, which converts picks to pins and pins to targets.

  readonly toPick = toPick;

  trackPins(pins: ReadonlyMap<string, Pin>): void {
    this.tracker.track([...pins].map(([id, pin]) => [id, load(pin)]));
  }

  async pickSelection(): Promise<Pick | null> {
    const picked = await this.#selection();
    return picked && toPick(picked);
  }

  async repick(id: string, quote?: string): Promise<Pick | null> {
    const picked = await this.#pin(id);
    return picked && toPick({ ...picked, quote: picked.part && quote });
  }

  async pickAncestor(id: string, index: number): Promise<Pick | null> {
    const picked = await this.#ancestor(id, index);
    return picked && toPick(picked);
  }

  async breakpoints(): Promise<number[]> {
    return chooseBreakpoints(await mediaQueriesOf(this.driver, this.#tree));
  }

  /** A new document has started in the frame. */
  frameLoaded(frame: Element): void {
    this.select.letPointerThrough();
    this.tracker.frameLoaded(frame);
  }

  handleReport(frame: Element, report: Report): void {
    if (!frame.isConnected) return;
    if (report.type === 'aim') this.select.aimWithin(frame, report.aim);
    else if (report.type === 'exit') this.select.aimAt(frame);
    else if (report.type === 'moved') this.tracker.handleReport(frame, report.locations);
    else if (report.type === 'pick') {
      this.previewer.end();
      this.replay.notePick({ element: frame });
      this.report({ ...report, picked: pickInParent(this.#tree, frame, report.picked) });
    }
  }

  async #pin(id: string): Promise<PickData | null> {
    this.previewer.end();
    const { end, remaining, target } = this.tracker.path(id) ?? {};
    if (!end) return null;
    return remaining ? this.#ask(end, { about: 'pin', id }) : describePick(this.driver, this.#tree, end, target?.part);
  }

  /** A pin's ancestors: `inner` are those inside the frame `end`, and `own` those in this document. */
  async #ancestry(id: string) {
    const { end, remaining, target } = this.tracker.path(id) ?? {};
    const inner = end && remaining ? await this.#frames.ask(end, { about: 'ancestors', id }) : [];
    return end && inner && { end, inner, own: ancestorsOf(this.#tree, end, Boolean(remaining || target?.part)) };
  }

  async #ancestors(id: string): Promise<Ancestor[] | null> {
    const found = await this.#ancestry(id);
    if (!found) return null;
    return [
      ...found.inner.map((ancestor) => boundsInParent(this.#tree, found.end, ancestor)),
      ...found.own.map((element) => describeAncestor(this.#tree, element)),
    ];
  }

  async #ancestor(id: string, index: number): Promise<PickData | null> {
    const found = await this.#ancestry(id);
    if (!found) return null;
    if (index < found.inner.length) return this.#ask(found.end, { about: 'ancestor', id, body: index });
    const element = found.own[index - found.inner.length];
    if (!element) return null;
    await this.#names.learn(element);
    this.previewer.end();
    this.replay.notePick({ element, ...this.menus.held() });
    return { ...describePick(this.driver, this.#tree, element), component: this.#names.of(element) };
  }

  async #isCovered(id: string): Promise<boolean | null> {
    const { end, remaining } = this.tracker.path(id) ?? {};
    if (!end) return null;
    const box = this.tracker.visibleBox(id);
    if (box && isCovered(this.#tree, end, box)) return true;
    return remaining ? this.#frames.ask(end, { about: 'cover', id }) : false;
  }

  async #difference(id: string, expected?: Expected): Promise<Difference | null> {
    this.previewer.end();
    const { end, remaining, target } = this.tracker.path(id) ?? {};
    if (!end) return null;
    if (remaining) return this.#frames.ask(end, { about: 'difference', id, body: expected });
    return differenceOf(this.#tree, end, target?.part, expected);
  }

  async #selection(): Promise<PickData | null> {
    if (getSelection()?.toString()) this.previewer.end();
    // Every frame has its own selection, and the focused frame has the most recent one.
    const frames = this.#frames.all();
    const focused = frames.find((frame) => frame === (frame.getRootNode() as Document).activeElement);
    const picked =
      (focused && (await this.#ask(focused, { about: 'selection' }))) ??
      (await describeSelection(this.driver, this.#tree));
    if (picked) await this.menus.secure();
    if (picked && !focused) this.replay.notePick(this.menus.held());
    return (
      picked ??
      (await Promise.all(frames.map((frame) => this.#ask(frame, { about: 'selection' })))).find(Boolean) ??
      null
    );
  }

  async #ask(frame: Element, question: Question<'selection' | 'pin' | 'ancestor'>): Promise<PickData | null> {
    const picked = await this.#frames.ask(frame, question);
    if (!picked || !frame.isConnected) return null;
    this.replay.notePick({ element: frame });
    return pickInParent(this.#tree, frame, picked);
  }

  #reveal(id: string) {
    const path = this.tracker.path(id);
    if (!path?.end) return;
    scrollToPart(this.#tree, path.end, path.remaining ? undefined : path.target.part);
    if (path.remaining) this.#frames.tell(path.end, { type: 'reveal', id });
  }
}
