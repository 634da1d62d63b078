// The functions that bar/replay.go lists, for one document.

import { type AnchorPath, load } from '../../anchor/stored';
import { deviceScreen, rootElement, shownView } from '../../document';
import type {
  CompareRequest,
  Comparison,
  Difference,
  LocateRequest,
  Location,
  Place,
  Replay,
  StepRequest,
} from '../../protocol';
import { differenceOf, type Expected, storedAppearance } from '../appearance/appearance';
import { isShown } from '../dom/bounds';
import type { Tree } from '../dom/tree';
import type { ChildFrames } from '../frames/child-frames';
import { PageCache } from './page-cache';
import { MISSING, PinLocator, place, type Sought } from './pin-locator';
import { isPointerHidden } from './pointer';
import { type AtPick, type Pose, poseOf } from './pose';
import type { Scope } from './scope';
import { settle, settleStyles } from './settle';
import { StepTaker } from './steps';
import { compareSurroundings, elementsInSight, stylesOf } from './surroundings';
import { isPane, Unfolder } from './unfold';

/** The guide handles the two excluded functions. */
type ReplayName = Exclude<keyof Replay, 'checkPage' | 'findWay'>;
type Functions = { [Name in ReplayName]: (params: Replay[Name]['params']) => Promise<Replay[Name]['result']> };

interface FrameCall {
  name: Parameters<Scope['ask']>[1];
  params: never;
}

export class Replayer {
  readonly #steps = new StepTaker();
  readonly #pins = new PinLocator();
  #atPick?: AtPick;
  #unfolder?: Unfolder;
  #cache?: PageCache;

  /** `hovered` is the pointer's path, which the caller keeps up to date. */
  constructor(
    private readonly tree: Tree,
    private readonly frames: ChildFrames,
    private readonly hovered: Element[],
  ) {}

  /** Keeps the hover and focus state at a pick, for the `describePlace` call that follows. */
  notePick(atPick: Omit<AtPick, 'path'>): void {
    this.#atPick = { ...atPick, path: [...this.hovered] };
  }

  /** Answers the supervisor, in the top document. A copy of a page has no bar, and so no `inset`. */
  call(name: ReplayName, params: unknown, inset = 0): Promise<unknown> {
    this.#cache ??= new PageCache(this.tree);
    const keepsPage = name === 'locate' || name === 'compare' || (name === 'settleStyles' && isPointerHidden());
    if (!keepsPage) this.#cache.clear();
    const scope = { ...this.#scope(inset), cache: keepsPage ? this.#cache : undefined };
    this.#unfolder ??= new Unfolder(this.tree);
    const unfolder = this.#unfolder;
    const functions: Functions = {
      describePlace: () => this.#describePlace(scope),
      settle: () => settle().then(() => null),
      settleStyles: () => settleStyles(this.tree).then(() => null),
      aimAt: (request) => this.#takeStep(scope, request),
      locate: (request) => this.#locate(scope, request),
      compare: (request) => this.#compare(scope, request),
      scrollOn: async ({ selector }) => unfolder.scrollOn(firstMatch(scope, selector)),
      unfold: async ({ selector }) => unfolder.unfold(firstMatch(scope, selector)),
      locateSelector: ({ selector }) => locateSelector(scope, selector),
    };
    return functions[name](params as never);
  }

  /** Handles a call from the parent document. */
  answer(body: unknown): Promise<unknown> {
    const { name, params } = body as FrameCall;
    const scope = this.#scope(0);
    const functions = {
      takeStep: (request: StepRequest) => this.#takeStep(scope, request),
      locate: (sought: Sought) => this.#pins.locate(scope, sought),
      difference: (call: { target: AnchorPath; expected?: Expected }) =>
        this.#difference(scope, call.target, call.expected),
      pose: () => this.#pose(scope, elementsInSight(this.tree, 0)),
    };
    return functions[name](params);
  }

  #scope(inset: number): Scope {
    const ask = async <T>(frame: Element, name: string, params: unknown) => {
      const question = { about: 'replay', body: { name, params } } as const;
      return this.frames.has(frame) ? ((await this.frames.ask(frame, question)) as T | null) : null;
    };
    return { tree: this.tree, inset, ask };
  }

  #takeStep(scope: Scope, request: StepRequest) {
    this.#pins.reset();
    return this.#steps.take(scope, request);
  }

  #pose(scope: Scope, inSight: Element[]): Promise<Pose> {
    const atPick = this.#atPick ?? { path: [] };
    this.#atPick = undefined;
    return poseOf(scope, inSight, atPick);
  }

  async #describePlace(scope: Scope): Promise<Place> {
    const picked = this.#atPick?.element;
    const inSight = elementsInSight(this.tree, scope.inset, picked?.isConnected ? picked : undefined);
    const device = deviceScreen();
    return {
      view: shownView(),
      ...(device && {
        shrink: device.scale,
        viewInset: Math.round((scope.inset * screen.width) / rootElement().clientWidth),
      }),
      pixelRatio: devicePixelRatio,
      noMouse: matchMedia('(hover: none)').matches,
      inset: scope.inset,
      styles: stylesOf(this.tree, inSight),
      pose: await this.#pose(scope, inSight),
    };
  }

  async #locate(scope: Scope, { pin, pose }: LocateRequest): Promise<Location> {
    const { pointer, cut } = storedAppearance(pin?.appearance) ?? {};
    const sought = {
      target: pin && load(pin),
      pose: (pose ?? undefined) as Pose | undefined,
      pointer,
      cut,
      goal: pin?.goal,
    };
    const location = { ...(await this.#pins.locate(scope, sought)), scrolled: scope.scrolled };
    if (!location.unheard) scope.cache?.clear();
    else if (location.found && !location.hover) location.drawing = scope.cache?.drawing();
    if (location.found || !pin) return location;
    // The pin's box is in the reviewer's document, which starts lower by the bar's height.
    const { x, y, width, height } = pin.region ?? pin.box;
    const bar = Math.max(0, pin.viewport.height - innerHeight);
    return { ...location, box: { x: x - scrollX, y: y - scrollY - bar, width, height } };
  }

  async #compare(scope: Scope, request: CompareRequest): Promise<Comparison> {
    const target = request.pin && load(request.pin);
    const difference = target && (await this.#difference(scope, target, request.pin));
    const { element, remaining } = (target && (await this.#pins.find(scope, target))) ?? {};
    const own = remaining || (target?.part && 'area' in target.part) ? undefined : element;
    return { ...difference, ...(await compareSurroundings(scope, request, own, difference?.changes ?? [])) };
  }

  async #difference(scope: Scope, target: AnchorPath, expected?: Expected): Promise<Difference | null> {
    const { tree, ask } = scope;
    const { element, remaining } = (await this.#pins.find(scope, target)) ?? {};
    if (!element) return null;
    if (remaining) return ask(element, 'difference', { target: remaining, expected });
    return differenceOf(tree, element, target.part, expected);
  }
}

/** The first visible match, in the document or else in an open shadow root. Throws if the selector is invalid. */
function firstMatch(scope: Scope, selector: string): Element | undefined {
  if (!selector) return undefined;
  let element = [...document.querySelectorAll(selector)].find(isShown);
  scope.tree.walk((one) => {
    element ??= [...(one.shadowRoot?.querySelectorAll(selector) ?? [])].find(isShown);
    return !element;
  });
  return element;
}

async function locateSelector(scope: Scope, selector: string): Promise<Location> {
  const element = firstMatch(scope, selector);
  if (!element) return MISSING;
  const location = await place(scope, { element }, {});
  return { ...location, whole: location.whole && !isPane(element), scrolled: scope.scrolled };
}
