// Where the overlay's boxes and markers go.
import { signal } from '@preact/signals-core';
import { viewportBox } from '../../document';
import { isMissing, type PinLocation } from '../../page/surface';
import { BAR_HEIGHT, type Box, type CommentSubject } from '../../protocol';

export interface Point {
  x: number;
  y: number;
}

const GAP = 12;
const EDGE = 8;
/** The empty margin of a marker's spot, which a neighbouring marker may overlap. */
const GUTTER = 2;

export const viewport = () => ({ width: innerWidth, height: innerHeight });

/** The part of the page that a device's screen shows. Components that use `toBar` render again when it changes. */
export const shownPart = signal({ offsetLeft: 0, offsetTop: 0, scale: 1 });

/** Converts a box from the page's pixels to the bar's. They differ on a device that has scaled the page down. */
export function toBar({ x, y, width, height }: Box): Box {
  const { offsetLeft, offsetTop, scale } = shownPart.value;
  return { x: (x - offsetLeft) * scale, y: (y - offsetTop) * scale, width: width * scale, height: height * scale };
}

/** The part of the bar's layer that is on screen. */
export const screenBox = () => toBar(viewportBox());

/** The part of a pin's element that can be seen, in the bar's pixels. */
export const visibleBox = (location?: PinLocation) =>
  location?.status === 'found' && location.visible ? toBar(location.visible) : null;

/** Whether the whole length is visible or, if it cannot fit, whether the visible part fills over half of the room. */
const isEnough = (seen: number, whole: number, room: number) => seen > (whole > room ? room / 2 : whole - 1);

/** The part of a pin's element that can be seen, in the page's pixels, if that is enough of it for a picture. */
export function fullyVisibleBox(location: PinLocation | undefined, inset = BAR_HEIGHT): Box | null {
  if (location?.status !== 'found' || !location.visible) return null;
  const { box, visible, room = box } = location;
  const wide = isEnough(visible.width, box.width, Math.min(room.width, innerWidth));
  return wide && isEnough(visible.height, box.height, Math.min(room.height, innerHeight - inset)) ? visible : null;
}

/** The element that gets a comment's marker: the first that is in the page, and not under a dialog. */
export const markedTarget = (targets: CommentSubject[], locations: ReadonlyMap<string, PinLocation>) =>
  targets.find(({ id }) => {
    const location = locations.get(id);
    return location?.status === 'found' && !isMissing(location) && !location.covered;
  });

export const overlap = (a: Box, b: Box, margin = 0) =>
  a.x < b.x + b.width + margin &&
  b.x < a.x + a.width + margin &&
  a.y < b.y + b.height + margin &&
  b.y < a.y + a.height + margin;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/**
 * Positions a box of this size under, over or next to `target`, wherever it first fits. The box always stays on screen.
 * All values are in the bar's pixels.
 */
export function beside(target: Box | null, width: number, height: number, barHeight = BAR_HEIGHT): Point {
  const screen = screenBox();
  const onScreen = (x: number, y: number) => ({
    x: Math.round(clamp(x, screen.x + EDGE, screen.x + screen.width - width - 2 * EDGE)),
    y: Math.round(clamp(y, Math.max(screen.y, barHeight) + EDGE, screen.y + screen.height - height - EDGE)),
  });
  if (!target) return onScreen(screen.x + (screen.width - width) / 2, 2 * BAR_HEIGHT);
  const under = onScreen(target.x, target.y + target.height + GAP);
  const choices = [
    under,
    onScreen(target.x, target.y - height - GAP),
    onScreen(target.x + target.width + GAP, target.y),
    onScreen(target.x - width - GAP, target.y),
  ];
  return choices.find((point) => !overlap({ ...point, width, height }, target)) ?? under;
}

/** With less height than this a scrolling box is hard to use, so the box covers its element instead. */
const MIN_ROOM = 280;

/** The maximum height at which `beside` can keep a box of this width on the screen without covering its target. */
export function roomBeside(target: Box | null, width: number, barHeight: number): number {
  const screen = screenBox();
  const [top, bottom] = [Math.max(screen.y, barHeight) + EDGE, screen.y + screen.height - EDGE];
  if (!target) return bottom - top;
  const across = Math.max(target.x - screen.x - EDGE, screen.x + screen.width - 2 * EDGE - target.x - target.width);
  const room = Math.max(target.y - top, bottom - target.y - target.height) - GAP;
  return Math.floor(across - GAP >= width || room < MIN_ROOM ? bottom - top : Math.min(room, bottom - top));
}

/** A marker's centre. A compact one is drawn smaller. */
export interface MarkerSpot extends Point {
  compact: boolean;
  /** The marker shows where a missing element used to be. */
  hollow?: boolean;
}

/** An element no longer than this would be mostly covered by a full-sized marker. */
const SMALL_ELEMENT = 32;
/** The radius of a normal and of a compact marker. These must match the style sheet. */
const [RADIUS, COMPACT_RADIUS] = [12, 9];
/** How far a compact marker is moved off its corner, in each direction. */
const NUDGE = 2.5;

/** Positions a marker on the top right corner of `box`, without covering the box's centre or going behind the bar. */
export function markerSpot({ x, y, width, height }: Box, barHeight: number): MarkerSpot {
  const small = Math.max(width, height) <= SMALL_ELEMENT;
  const toClearMiddle = (COMPACT_RADIUS + 2 - Math.hypot(width, height) / 2) / Math.SQRT2;
  const offset = small ? Math.max(NUDGE, toClearMiddle) : 0;
  // The strip's controls are drawn over markers, and end 7 px above the strip's bottom edge.
  const highest = barHeight + NUDGE;
  return { x: x + width + offset, y: Math.max(y - offset, highest), compact: small || y < barHeight + RADIUS - 7 };
}

/**
 * Returns a function that gives each marker a position: the one it wants, or else the next free one to the left and
 * below.
 */
export function createSpreader(size: number): (wanted: Point) => Point {
  const taken: Point[] = [];
  const tried = new Map<string, number>();
  return (wanted) => {
    const origin = `${wanted.x},${wanted.y}`;
    const perRow = clamp(Math.floor(wanted.x / size), 1, 8);
    for (let step = tried.get(origin) ?? 0; ; step++) {
      const spot = { x: wanted.x - (step % perRow) * size, y: wanted.y + Math.floor(step / perRow) * size };
      if (taken.some(({ x, y }) => Math.abs(x - spot.x) < size - GUTTER && Math.abs(y - spot.y) < size - GUTTER))
        continue;
      tried.set(origin, step + 1);
      taken.push(spot);
      return spot;
    }
  };
}

export function moveTo({ style }: HTMLElement, { x, y }: Point): void {
  style.left = `${x}px`;
  style.top = `${y}px`;
}
