// Follows pins in one document, and passes those that lie in its frames on to them.
import type { Target } from '../anchor/anchor';
import { confirm, locate } from '../anchor/locate';
import { Outline } from '../anchor/outline';
import { intercept } from '../intercept';
import type { Frames } from './frames';
import { boxOfPart } from './part';
import { liftPlace, placeOf } from './place';
import type { Whereabouts } from './surface';
import { type Finder, Trail } from './trail';
import { type Root, rootOf, type Tree } from './tree';
import { Watch } from './watch';

/** On a page that keeps changing, how often pins that have not been moving are looked at. */
const CHECK_MS = 120;
/** For how many frames after the last movement they are looked at in every frame. */
const COAST_FRAMES = 4;
/** A search that took 1 ms is paid off after this long, which holds searching to 2% of the time. */
const SEARCH_PRICE = 50;
/** How much searching may be unpaid, so that a hot reload after a quiet spell is followed at once. */
const SEARCH_CREDIT_MS = 500;
/** A page that has loaded, or changed route, is still rendering until it has been quiet this long, or for at most that. */
const QUIET_MS = 600;
const MAX_SETTLING_MS = 4000;

export class Tracker {
  #trails = new Map<string, Trail>();
  /** What each frame was last told to track, and what it has said. */
  readonly #delegated = new Map<Element, { order: string; heard: Map<string, Whereabouts> }>();
  readonly #watch = new Watch({ motion: () => this.#nextFrame(), change: (rewritten) => this.#changed(rewritten) });
  #reported = '';
  #rewritten = false;
  #coasting = 0;
  #frame = 0;
  #timer?: number;
  /** Times, by `performance.now`. */
  #due = Infinity;
  #checkedAt = -Infinity;
  #paidAt = 0;
  #arrivedAt = performance.now();
  #quietAt = this.#arrivedAt + QUIET_MS;

  constructor(
    private readonly tree: Tree,
    private readonly frames: Frames,
    private readonly report: (whereabouts: [string, Whereabouts][]) => void,
  ) {
    intercept(['load'], () => this.arrive());
  }

  /** Says that the document has loaded, or has changed route: what is missing may be about to be rendered. */
  arrive(): void {
    this.#arrivedAt = performance.now();
    this.#quietAt = this.#arrivedAt + QUIET_MS;
    for (const trail of this.#trails.values()) trail.searched = false;
    if (this.#trails.size > 0) this.#nextFrame();
  }

  track(targets: [string, Target][]): void {
    const kept = (id: string, target: Target) => {
      const trail = this.#trails.get(id);
      return JSON.stringify(trail?.target) === JSON.stringify(target) ? trail : undefined;
    };
    this.#trails = new Map(targets.map(([id, target]) => [id, kept(id, target) ?? new Trail(this.tree, target)]));
    this.#reported = '';
    this.#paidAt = 0;
    if (targets.length > 0) this.#watch.root(document);
    else this.#watch.stop();
    this.#nextFrame();
  }

  /** A pin's trail, brought up to date. */
  trail(id: string): Trail | undefined {
    this.#paidAt = 0;
    this.#check();
    return this.#trails.get(id);
  }

  /** A frame has a new document, which must be told again. */
  greet(frame: Element): void {
    if (this.#delegated.delete(frame)) this.#nextFrame();
  }

  hear(frame: Element, whereabouts: [string, Whereabouts][]): void {
    const delegation = this.#delegated.get(frame);
    if (!delegation) return;
    delegation.heard = new Map(whereabouts);
    this.#nextFrame();
  }

  #changed(rewritten: boolean) {
    this.#rewritten ||= rewritten;
    const now = performance.now();
    if (rewritten && now < this.#quietAt) this.#quietAt = Math.min(now + QUIET_MS, this.#arrivedAt + MAX_SETTLING_MS);
    if (now >= this.#checkedAt + CHECK_MS) this.#nextFrame();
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
    const settled = document.readyState === 'complete' && this.#checkedAt >= this.#quietAt;

    this.#search(settled);
    this.#delegate();
    const all = [...this.#trails].map(([id, trail]): [string, Whereabouts] => [id, this.#whereIs(id, trail, settled)]);
    const now = JSON.stringify(all);
    if (now !== this.#reported) {
      this.#reported = now;
      this.#coasting = COAST_FRAMES;
      this.report(all);
    }
    if (all.length === 0) return;
    if (this.#coasting-- > 0) this.#nextFrame();
    else if (this.#checkedAt < this.#quietAt) this.#checkAt(this.#quietAt);
  }

  /** Mends the trails that are broken, as far as there is time for. */
  #search(settled: boolean) {
    const trails = [...this.#trails.values()];
    if (this.#rewritten && trails.length > 0) this.#watch.root(document);
    for (const trail of trails) {
      // While the page is rendering, a better match than the one at hand may yet come.
      const doubted = this.#rewritten && (!trail.end || !settled);
      if (trail.isIntact()) trail.searched &&= !doubted;
      else {
        trail.searched = false;
        if (!trail.isLikely()) trail.follow(confirm);
      }
    }
    this.#rewritten = false;

    const wanted = trails.filter(({ searched }) => !searched);
    if (wanted.length === 0) return;
    const started = performance.now();
    if (this.#paidAt > started + SEARCH_CREDIT_MS) return this.#checkAt(this.#paidAt - SEARCH_CREDIT_MS);
    const find = this.#finder();
    for (const trail of wanted) this.#mend(trail, find);
    this.#watch.sizes(new Set(trails.flatMap(({ end }) => end ?? [])));
    this.#paidAt = Math.max(this.#paidAt, started) + (performance.now() - started) * SEARCH_PRICE;
  }

  /** A finder that reads each root at most once. */
  #finder(): Finder {
    const outlines = new Map<Root, Outline>();
    return (root, step) => {
      this.#watch.root(root);
      const quick = confirm(root, step);
      // Half a document may hold a look-alike and not yet the element.
      if (quick || !step.mark || document.readyState === 'loading') return quick;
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
      this.#paidAt = 0;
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

  #whereIs(id: string, { end, beyond, target, lost }: Trail, settled: boolean): Whereabouts {
    if (!end) return { status: lost && settled ? 'gone' : 'pending' };
    if (!beyond) return { status: 'found', ...placeOf(this.tree, end, boxOfPart(end, target.part)) };
    const inner = this.#delegated.get(end)?.heard.get(id) ?? { status: 'pending' };
    return inner.status === 'found' ? liftPlace(this.tree, end, inner) : inner;
  }
}
