// The Select tool in one document.

import type { Part } from '../../anchor/stored';
import { rootElement } from '../../document';
import { intercept } from '../../intercept';
import type { Box } from '../../protocol';
import { boundsInParent, boundsOf, boxOf } from '../dom/bounds';
import { between, centre, encloses, type Point } from '../dom/box';
import { HitTester } from '../dom/hit-test';
import { areaPart } from '../dom/part';
import { isOnScrollbar } from '../dom/scrollbar';
import { FRAMES, type Tree } from '../dom/tree';
import type { ChildFrames } from '../frames/child-frames';
import type { Report } from '../frames/messages';
import type { Aim } from '../surface';
import type { ComponentNames } from './component-names';
import { wholeControl } from './icons';
import { neighbour, scrollFrom } from './keyboard-nav';
import type { MenuHold } from './menu-hold';

/** How far the pointer must travel for a press to be a drag rather than an unsteady click. */
const DRAG_PX = 8;
/** How far a dragged area may extend outside the element that counts as its holder. */
const OVERHANG_PX = 12;

export interface SelectEvents {
  report(report: Report): void;
  /** `pointer` is the position to treat as hovered, if it is in this document. `further` is true if Shift was held. */
  pick(element: Element, part?: Part, pointer?: Point, further?: boolean): void;
}

export class Select {
  #on = false;
  /** Where the pointer is, while it is over this document's page. */
  #pointer?: Point;
  #press?: Point & { dragging?: boolean };
  /** `inner` is the aim within `element`, a frame. */
  #aim?: { element: Element; inner?: Aim; byKey?: boolean };
  /** Counts changes of aim, so that a slow hit test does not undo a later one. */
  #version = 0;
  #frame = 0;
  /** Where the arrow keys start from. */
  #lastClicked?: Element;
  #passThrough: Animation[] = [];
  readonly #hits: HitTester;

  constructor(
    private readonly tree: Tree,
    private readonly frames: ChildFrames,
    private readonly menus: MenuHold,
    private readonly names: ComponentNames,
    private readonly events: SelectEvents,
  ) {
    this.#hits = new HitTester(tree);
    intercept(['scroll', 'resize'], () => {
      if (!this.#on) return;
      if (this.#pointer && !this.#aim?.byKey && !this.#aim?.inner) this.#followPointer();
      else if (this.#aim) this.#show();
    });
  }

  set(on: boolean): void {
    if (on === this.#on) return;
    this.#on = on;
    this.#press = this.#lastClicked = undefined;
    this.#setAim(undefined);
    this.letPointerThrough();
    this.tree.forgetMisses();
    if (on) this.menus.begin();
    else this.menus.release();
    this.#followPointer();
  }

  /**
   * Disables pointer events on elements that would swallow them, so that each can be picked as a whole. These are
   * frames that do not run our script, such as a PDF, and media players with native controls.
   */
  letPointerThrough(): void {
    for (const animation of this.#passThrough) animation.cancel();
    const frames = this.#on ? [...document.querySelectorAll(FRAMES)] : [];
    this.#passThrough = frames
      .filter((frame) => !this.frames.has(frame))
      .map((frame) => frame.animate({ pointerEvents: 'none' }, { fill: 'forwards' }));
    if (!this.#on) return;
    this.tree.walk((element) => {
      if (element instanceof HTMLMediaElement && element.controls)
        this.#passThrough.push(element.animate({ interactivity: 'inert' }, { fill: 'forwards' }));
      return true;
    });
  }

  /** Handles an arrow key or Enter. Returns false if the key has no effect. */
  navigate(key: string): boolean {
    if (!this.#on || (key === 'Enter' && !this.#aim)) return false;
    const { element, inner } = this.#aim ?? {};
    if (!element?.isConnected) this.#start();
    else if (inner) this.frames.tell(element, { type: 'navigate', key });
    else if (key === 'Enter') this.events.pick(element, undefined, this.#pointer);
    else if (key === 'ArrowDown' && this.frames.has(element))
      this.frames.tell(element, { type: 'navigate', key: 'in' });
    else if (key === 'in') this.#start();
    else void this.#step(element, key);
    return true;
  }

  readonly scrollFrom = scrollFrom;

  aimAt(element: Element): void {
    const whole = boxOf(element);
    // Do not scroll to a tall element that is already visible, or the reviewer would lose their scroll position.
    if (!boundsOf(this.tree, element).visible || whole.height < innerHeight / 2) {
      element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    }
    this.#setAim({ element, byKey: true });
  }

  /** Shows the aim that a frame has reported. */
  aimWithin(frame: Element, inner: Aim | null): void {
    if (!this.#on) return;
    if (inner) this.#setAim({ element: frame, inner });
    else if (this.#aim?.element === frame && this.#aim.inner) this.#setAim(undefined);
  }

  #start() {
    const focused = document.activeElement;
    const first = focused && !this.tree.owns(focused) ? focused : (document.querySelector(':modal') ?? document.body);
    if (this.#lastClicked?.isConnected) this.aimAt(this.#lastClicked);
    else if (first) this.aimAt(first);
  }

  async #step(from: Element, key: string) {
    if (key === 'ArrowDown' && !this.tree.shadow(from)) await this.tree.open(from);
    const next = neighbour(this.tree, from, key);
    if (next) this.aimAt(next);
    else if (key === 'ArrowUp') this.events.report({ type: 'exit' });
  }

  #setAim(aim: { element: Element; inner?: Aim; byKey?: boolean } | undefined) {
    this.#version++;
    if (!aim && !this.#aim) return;
    this.#aim = aim;
    this.#show();
  }

  #show() {
    const { element, inner } = this.#aim ?? {};
    let aim: Aim | null = null;
    if (element && inner) aim = boundsInParent(this.tree, element, inner);
    else if (element) {
      aim = { ...boundsOf(this.tree, element), tag: element.localName, component: this.names.of(element) };
      void this.names.follow(element, () => this.#aim && !this.#press?.dragging && this.#show());
    }
    this.events.report({ type: 'aim', aim });
  }

  #followPointer() {
    this.#frame ||= requestAnimationFrame(async () => {
      this.#frame = 0;
      if (!this.#on || !this.#pointer || this.#press?.dragging) return;
      const version = ++this.#version;
      const hit = await this.#hits.at(this.#pointer);
      const element = hit && wholeControl(this.tree, hit);
      // A frame with the pointer in it reports its own aim.
      if (version === this.#version && element && !(this.#aim?.inner && this.#aim.element === element))
        this.#setAim({ element });
    });
  }

  /** Handles every pointer event, whether or not Select is on. `ours` is true for events on the bar. */
  onPointer(event: PointerEvent, ours: boolean): void {
    const point = { x: event.clientX, y: event.clientY };
    const left = event.type === 'pointerout' && !event.relatedTarget;
    const moved = point.x !== this.#pointer?.x || point.y !== this.#pointer.y;
    this.#pointer = ours || left ? undefined : point;
    if (!this.#on) return;

    const press = this.#press;
    if (event.type === 'pointerdown') {
      this.#press = !ours && event.button === 0 && !isOnScrollbar(event.composedPath()[0], point) ? point : undefined;
    } else if (event.type === 'pointerup' || event.type === 'pointercancel') {
      this.#press = undefined;
      if (press?.dragging) this.events.report({ type: 'aim', aim: null });
      if (press && event.type === 'pointerup') void this.#release(press, point, event.shiftKey);
    } else if (press && event.buttons === 1) {
      this.#drag(press, point, event.pointerId);
    } else if (!this.#pointer) {
      if (!this.#aim?.byKey && !this.#aim?.inner) this.#setAim(undefined);
    } else if (moved) {
      this.#press = undefined;
      this.#followPointer();
    }
  }

  #drag(press: Point & { dragging?: boolean }, point: Point, pointerId: number) {
    const box = between(press, point);
    if (!press.dragging && !isArea(box)) return;
    // Pointer capture lets the drag cross frames and the bar.
    if (!press.dragging) rootElement().setPointerCapture(pointerId);
    press.dragging = true;
    this.#version++;
    this.events.report({ type: 'aim', aim: { box, visible: box, tag: '', region: true } });
  }

  async #release(press: Point, point: Point, further: boolean) {
    const area = between(press, point);
    const element = await this.#hits.at(isArea(area) ? centre(area) : press, true);
    if (!element || !this.#on) return;
    this.menus.add(element);
    if (!isArea(area)) {
      // A click picks the outlined element, even if the arrow keys moved the outline to an ancestor of the element hit.
      const navigated =
        this.#aim?.byKey && this.tree.ancestry(element).includes(this.#aim.element) && this.#aim.element;
      this.#lastClicked = navigated || wholeControl(this.tree, element);
      return this.events.pick(this.#lastClicked, undefined, press, further);
    }
    const holder =
      this.tree.ancestry(element).find((one) => one === document.body || encloses(boxOf(one), area, OVERHANG_PX)) ??
      element;
    this.events.pick(holder, areaPart(holder, area), centre(area), further);
  }
}

const isArea = ({ width, height }: Box) => Math.min(width, height) >= DRAG_PX / 2 && Math.max(width, height) >= DRAG_PX;
