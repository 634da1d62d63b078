// Tracks pins in one document, and delegates pins inside a frame to that frame.

import { confirmBySelector, locate } from '../../anchor/locate';
import { Outline } from '../../anchor/outline';
import type { AnchorPath } from '../../anchor/stored';
import { isLoaded, isParsed } from '../../document';
import { intercept } from '../../intercept';
import type { Box } from '../../protocol';
import { boundsInParent, boundsOf, type Clips } from '../dom/bounds';
import { isCornerCovered, isModalOpen } from '../dom/occlusion';
import { boxOfPart } from '../dom/part';
import { type Root, rootOf, type Tree } from '../dom/tree';
import type { ChildFrames } from '../frames/child-frames';
import { isMissing, type PinLocation } from '../surface';
import { type Change, ChangeWatcher } from './change-watcher';
import { ElementPath, type Finder } from './element-path';
import { SearchSchedule } from './search-schedule';
import { showsAnotherView } from './view-change';

/** On a page that keeps changing, how often pins that have not been moving are measured. */
const CHECK_MS = 300;
/** How many animation frames to keep measuring pins for after the last movement. */
const FOLLOW_FRAMES = 4;

export class Tracker {
  /** Set while a preview has changed the page's text, which then cannot be used to identify elements. */
  ignoresText = false;
  #paths = new Map<string, ElementPath>();
  /** For each frame, the last tracking order sent to it and the locations that it reported. */
  readonly #delegated = new Map<Element, { order: string; reported: Map<string, PinLocation> }>();
  readonly #watcher = new ChangeWatcher({
    motion: () => this.#followMotion(),
    resize: () => this.#nextFrame(),
    change: (change) => this.#changed(change),
  });
  #reported = '';
  #rewritten = false;
  #framesLeft = 0;
  #frame = 0;
  #timer?: number;
  /** Times, by `performance.now`. */
  #due = Infinity;
  #checkedAt = -Infinity;
  #coversCheckedAt = -Infinity;
  /**
   * Whether each pin was covered at `#coversCheckedAt`. Hit tests are too slow to repeat in every frame of a scroll.
   */
  readonly #covered = new Map<ElementPath, boolean>();
  readonly #schedule = new SearchSchedule();

  constructor(
    private readonly tree: Tree,
    private readonly frames: ChildFrames,
    private readonly report: (locations: [string, PinLocation][]) => void,
  ) {
    intercept(['hashchange'], () => this.navigated());
    // Search again only for missing elements. Elements already found are searched for only if the page changes.
    intercept(['load'], () => this.navigated(({ end }) => !end));
  }

  /** Call this when the document loads or changes route, because missing elements may be about to render. */
  navigated(needsSearch: (path: ElementPath) => boolean = () => true): void {
    this.#schedule.navigated();
    for (const path of this.#paths.values()) if (needsSearch(path)) path.searched = false;
    if (this.#paths.size > 0) this.#nextFrame();
  }

  track(targets: [string, AnchorPath][]): void {
    const kept = (id: string, target: AnchorPath) => {
      const path = this.#paths.get(id);
      return JSON.stringify(path?.target) === JSON.stringify(target) ? path : undefined;
    };
    this.#paths = new Map(targets.map(([id, target]) => [id, kept(id, target) ?? new ElementPath(this.tree, target)]));
    this.#reported = '';
    this.#schedule.reset();
    if (targets.length > 0) this.#watcher.root(document);
    else this.#watcher.stop();
    this.#nextFrame();
  }

  /** A pin's path, brought up to date. */
  path(id: string): ElementPath | undefined {
    this.#schedule.reset();
    this.#check();
    return this.#paths.get(id);
  }

  /** What can be seen of a pin's element, which may be in a frame. */
  visibleBox(id: string): Box | null {
    const path = this.#paths.get(id);
    const where = path && this.#locationOf(id, path, true, {});
    return where?.status === 'found' ? where.visible : null;
  }

  /** Call this when a frame has a new document, which needs the tracking order again. */
  frameLoaded(frame: Element): void {
    if (this.#delegated.delete(frame)) this.#nextFrame();
  }

  handleReport(frame: Element, locations: [string, PinLocation][]): void {
    const delegation = this.#delegated.get(frame);
    if (!delegation) return;
    delegation.reported = new Map(locations);
    this.#nextFrame();
  }

  #followMotion() {
    this.#framesLeft = FOLLOW_FRAMES;
    this.#nextFrame();
  }

  #changed(change: Change) {
    this.#rewritten ||= change !== 'styled';
    if (change === 'grown') this.#schedule.grown();
    if (performance.now() >= this.#checkedAt + CHECK_MS) this.#nextFrame();
    else this.#checkAt(this.#checkedAt + CHECK_MS);
  }

  #checkAt(time: number) {
    if (time >= this.#due) return;
    this.#due = time;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#nextFrame(), time - performance.now());
  }

  #nextFrame() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => this.#check());
    // A frame from another site gets no animation frames while it is out of sight.
    if (window === top) return;
    clearTimeout(this.#timer);
    this.#due = 0;
    this.#timer = setTimeout(() => this.#check(), CHECK_MS);
  }

  #check() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
    this.#due = Infinity;
    this.#checkedAt = performance.now();
    const settled = isLoaded() && this.#checkedAt >= this.#schedule.settledAt;

    this.#search(settled);
    this.#watcher.sizes(new Set([...this.#paths.values()].flatMap(({ end }) => end ?? [])));
    this.#delegate();
    const clips: Clips = {};
    this.#expireCovers();
    const all = [...this.#paths].map(([id, path]): [string, PinLocation] => [
      id,
      this.#withCover(path, this.#locationOf(id, path, settled, clips)),
    ]);
    const now = JSON.stringify(all);
    if (now !== this.#reported) {
      this.#reported = now;
      this.#framesLeft = FOLLOW_FRAMES;
      this.report(all);
    }
    if (all.length === 0) return;
    if (this.#framesLeft-- > 0) this.#nextFrame();
    else if (this.#checkedAt < this.#schedule.settledAt) this.#checkAt(this.#schedule.settledAt);
  }

  /** Clears the cache of covered pins if it has expired, and otherwise schedules a check for when it expires. */
  #expireCovers() {
    const expiry = this.#coversCheckedAt + CHECK_MS;
    if (this.#checkedAt < expiry && this.#covered.size > 0) return this.#checkAt(expiry);
    this.#covered.clear();
    this.#coversCheckedAt = this.#checkedAt;
  }

  #withCover(path: ElementPath, location: PinLocation): PinLocation {
    const visible = location.status === 'found' && location.visible;
    if (!isMissing(location) && !(visible && path.end)) return location;
    const covered =
      this.#covered.get(path) ?? (visible && path.end ? isCornerCovered(this.tree, path.end, visible) : isModalOpen());
    this.#covered.set(path, covered);
    return covered ? { ...location, covered } : location;
  }

  /** Searches again for the elements that are missing or have changed, if a search is allowed yet. */
  #search(settled: boolean) {
    const paths = [...this.#paths.values()];
    if (this.#rewritten && paths.length > 0) this.#watcher.root(document);
    for (const path of paths) {
      // While the page is rendering, a better match than the current one may still appear.
      const mayImprove = this.#rewritten && (!path.end || !settled);
      if (this.ignoresText && path.end?.isConnected) continue;
      if (path.isIntact() || path.reattach()) path.searched &&= !mayImprove;
      else {
        path.searched = false;
        if (!path.isLikely()) path.drop();
      }
    }
    this.#rewritten = false;

    const wanted = paths.filter(({ searched, end }) => !searched && !(this.ignoresText && end?.isConnected));
    if (wanted.length === 0) return;
    if (performance.now() < this.#schedule.searchAt) return this.#checkAt(this.#schedule.searchAt);
    this.#schedule.search(() => {
      const find = this.#finder();
      for (const path of wanted) this.#resolve(path, find);
    });
  }

  /** A finder that reads each root at most once. */
  #finder(): Finder {
    const outlines = new Map<Root, Outline>();
    return (root, step) => {
      this.#watcher.root(root);
      const quick = confirmBySelector(root, step);
      // A partly parsed document may contain a similar element but not yet the right one.
      if (quick || !step.fingerprint || !isParsed()) return quick;
      const outline = outlines.get(root) ?? new Outline(root, this.tree.owns);
      outlines.set(root, outline);
      return locate(outline, step.fingerprint);
    };
  }

  #resolve(path: ElementPath, find: Finder) {
    path.follow(find);
    const { end, host } = path;
    path.searched = true;
    path.lost = !end;
    // A scroller may be in a shadow root that the element is only slotted into.
    for (const around of end ? this.tree.ancestry(end) : []) this.#watcher.root(rootOf(around));
    if (!host || this.tree.shadow(host)) return;
    this.tree.forgetMisses();
    void this.tree.open(host).then((root) => {
      if (!root) return;
      path.searched = false;
      this.#schedule.reset();
      this.#nextFrame();
    });
  }

  #delegate() {
    const orders = new Map<Element, [string, AnchorPath][]>([...this.#delegated.keys()].map((frame) => [frame, []]));
    for (const [id, { end, remaining }] of this.#paths) {
      if (end && remaining) orders.set(end, [...(orders.get(end) ?? []), [id, remaining]]);
    }
    for (const [frame, targets] of orders) {
      const order = targets.map(([id, { steps }]) => id + steps.at(-1)?.selector).join();
      const { order: last, reported = new Map() } = this.#delegated.get(frame) ?? {};
      if (order !== last) this.frames.tell(frame, { type: 'track', targets });
      if (order) this.#delegated.set(frame, { order, reported });
      else this.#delegated.delete(frame);
    }
  }

  #locationOf(id: string, { end, remaining, target, lost }: ElementPath, settled: boolean, clips: Clips): PinLocation {
    // Report `elsewhere` only in the top document, because Gloss cannot navigate a frame back to the pin's view.
    if (showsAnotherView(target.steps[0]?.url)) return { status: window === top ? 'elsewhere' : 'gone' };
    if (!end) return { status: lost && settled ? 'gone' : 'pending' };
    if (!remaining) return { status: 'found', ...boundsOf(this.tree, end, boxOfPart(end, target.part), clips) };
    const inner = this.#delegated.get(end)?.reported.get(id) ?? { status: 'pending' };
    return inner.status === 'found' ? boundsInParent(this.tree, end, inner) : inner;
  }
}
