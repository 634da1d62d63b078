// Follows pins in one document, and passes those that lie in its frames on to them.

import type { Target } from '../../anchor/anchor';
import { confirm, locate } from '../../anchor/locate';
import { Outline } from '../../anchor/outline';
import { isLoaded, isParsed } from '../../document';
import { intercept } from '../../intercept';
import type { Box } from '../../protocol';
import { boxOfPart } from '../dom/part';
import { type Clips, liftPlace, placeOf } from '../dom/place';
import { type Root, rootOf, type Tree } from '../dom/tree';
import type { Frames } from '../frames/child-frames';
import type { PinLocation } from '../surface';
import { type Change, Watch } from './change-watcher';
import { type Finder, Trail } from './element-path';
import { Pace } from './search-budget';
import { hasLeft } from './view-change';

/** On a page that keeps changing, how often pins that have not been moving are looked at. */
const CHECK_MS = 300;
/** For how many frames after the last movement they are looked at in every frame. */
const COAST_FRAMES = 4;

export class Tracker {
  #trails = new Map<string, Trail>();
  /** What each frame was last told to track, and what it has said. */
  readonly #delegated = new Map<Element, { order: string; heard: Map<string, PinLocation> }>();
  readonly #watch = new Watch({
    motion: () => this.#coast(),
    resize: () => this.#nextFrame(),
    change: (change) => this.#changed(change),
  });
  #reported = '';
  #rewritten = false;
  #coasting = 0;
  #frame = 0;
  #timer?: number;
  /** Times, by `performance.now`. */
  #due = Infinity;
  #checkedAt = -Infinity;
  readonly #pace = new Pace();

  constructor(
    private readonly tree: Tree,
    private readonly frames: Frames,
    private readonly report: (whereabouts: [string, PinLocation][]) => void,
  ) {
    intercept(['hashchange'], () => this.arrive());
    // What has been found is looked for again only if the page has changed since.
    intercept(['load'], () => this.arrive(({ end }) => !end));
  }

  /** Says that the document has loaded, or has changed route: what is missing may be about to be rendered. */
  arrive(isDoubted: (trail: Trail) => boolean = () => true): void {
    this.#pace.arrived();
    for (const trail of this.#trails.values()) if (isDoubted(trail)) trail.searched = false;
    if (this.#trails.size > 0) this.#nextFrame();
  }

  track(targets: [string, Target][]): void {
    const kept = (id: string, target: Target) => {
      const trail = this.#trails.get(id);
      return JSON.stringify(trail?.target) === JSON.stringify(target) ? trail : undefined;
    };
    this.#trails = new Map(targets.map(([id, target]) => [id, kept(id, target) ?? new Trail(this.tree, target)]));
    this.#reported = '';
    this.#pace.forgive();
    if (targets.length > 0) this.#watch.root(document);
    else this.#watch.stop();
    this.#nextFrame();
  }

  /** A pin's trail, brought up to date. */
  trail(id: string): Trail | undefined {
    this.#pace.forgive();
    this.#check();
    return this.#trails.get(id);
  }

  /** What can be seen of a pin's element, which may be in a frame. */
  inSight(id: string): Box | null {
    const trail = this.#trails.get(id);
    const where = trail && this.#whereIs(id, trail, true, {});
    return where?.status === 'found' ? where.visible : null;
  }

  /** A frame has a new document, which must be told again. */
  greet(frame: Element): void {
    if (this.#delegated.delete(frame)) this.#nextFrame();
  }

  hear(frame: Element, whereabouts: [string, PinLocation][]): void {
    const delegation = this.#delegated.get(frame);
    if (!delegation) return;
    delegation.heard = new Map(whereabouts);
    this.#nextFrame();
  }

  #coast() {
    this.#coasting = COAST_FRAMES;
    this.#nextFrame();
  }

  #changed(change: Change) {
    this.#rewritten ||= change !== 'styled';
    if (change === 'grown') this.#pace.grown();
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
    const settled = isLoaded() && this.#checkedAt >= this.#pace.settledAt;

    this.#search(settled);
    this.#watch.sizes(new Set([...this.#trails.values()].flatMap(({ end }) => end ?? [])));
    this.#delegate();
    const clips: Clips = {};
    const all = [...this.#trails].map(([id, trail]): [string, PinLocation] => [
      id,
      this.#whereIs(id, trail, settled, clips),
    ]);
    const now = JSON.stringify(all);
    if (now !== this.#reported) {
      this.#reported = now;
      this.#coasting = COAST_FRAMES;
      this.report(all);
    }
    if (all.length === 0) return;
    if (this.#coasting-- > 0) this.#nextFrame();
    else if (this.#checkedAt < this.#pace.settledAt) this.#checkAt(this.#pace.settledAt);
  }

  /** Mends the trails that are broken, as far as there is time for. */
  #search(settled: boolean) {
    const trails = [...this.#trails.values()];
    if (this.#rewritten && trails.length > 0) this.#watch.root(document);
    for (const trail of trails) {
      // While the page is rendering, a better match than the one at hand may yet come.
      const doubted = this.#rewritten && (!trail.end || !settled);
      if (trail.isIntact() || trail.reattach()) trail.searched &&= !doubted;
      else {
        trail.searched = false;
        if (!trail.isLikely()) trail.drop();
      }
    }
    this.#rewritten = false;

    const wanted = trails.filter(({ searched }) => !searched);
    if (wanted.length === 0) return;
    const started = performance.now();
    if (started < this.#pace.searchAt) return this.#checkAt(this.#pace.searchAt);
    const find = this.#finder();
    for (const trail of wanted) this.#mend(trail, find);
    this.#pace.searched(started);
  }

  /** A finder that reads each root at most once. */
  #finder(): Finder {
    const outlines = new Map<Root, Outline>();
    return (root, step) => {
      this.#watch.root(root);
      const quick = confirm(root, step);
      // Half a document may hold a look-alike and not yet the element.
      if (quick || !step.mark || !isParsed()) return quick;
      const outline = outlines.get(root) ?? new Outline(root, this.tree.owns);
      outlines.set(root, outline);
      return locate(outline, step.mark);
    };
  }

  #mend(trail: Trail, find: Finder) {
    trail.follow(find);
    const { end, host } = trail;
    trail.searched = true;
    trail.lost = !end;
    // A scroller may be in a shadow root that the element is only slotted into.
    for (const around of end ? this.tree.lineage(end) : []) this.#watch.root(rootOf(around));
    if (!host || this.tree.shadow(host)) return;
    this.tree.forget();
    void this.tree.open(host).then((root) => {
      if (!root) return;
      trail.searched = false;
      this.#pace.forgive();
      this.#nextFrame();
    });
  }

  #delegate() {
    const orders = new Map<Element, [string, Target][]>([...this.#delegated.keys()].map((frame) => [frame, []]));
    for (const [id, { end, beyond }] of this.#trails) {
      if (end && beyond) orders.set(end, [...(orders.get(end) ?? []), [id, beyond]]);
    }
    for (const [frame, targets] of orders) {
      const order = targets.map(([id, { steps }]) => id + steps.at(-1)?.selector).join();
      const { order: last, heard = new Map() } = this.#delegated.get(frame) ?? {};
      if (order !== last) this.frames.tell(frame, { type: 'track', targets });
      if (order) this.#delegated.set(frame, { order, heard });
      else this.#delegated.delete(frame);
    }
  }

  #whereIs(id: string, { end, beyond, target, lost }: Trail, settled: boolean, clips: Clips): PinLocation {
    // Only the top document can be sent back to where a pin was made.
    if (hasLeft(target.steps[0]?.url)) return { status: window === top ? 'elsewhere' : 'gone' };
    if (!end) return { status: lost && settled ? 'gone' : 'pending' };
    if (!beyond) return { status: 'found', ...placeOf(this.tree, end, boxOfPart(end, target.part), clips) };
    const inner = this.#delegated.get(end)?.heard.get(id) ?? { status: 'pending' };
    return inner.status === 'found' ? liftPlace(this.tree, end, inner) : inner;
  }
}
