// The differences between two snapshots' styles. Only causes are listed, not the changes that follow from them.
import { deviceScreen } from '../../document';
import { BAR_HEIGHT, type Change, STATUS_HEIGHT } from '../../protocol';
import { isRespelt, readable } from './colours';
import { pairUp } from './pairs';
import { INHERITED, OF_STATE, SIDES } from './properties';
import { type Item, isHoverable, type Style } from './snapshot';

/** An item whose own styles have changed. */
export interface Restyle {
  was: number;
  now: number;
  changes: Change[];
}

const NUMBER = /-?\d*\.?\d+(?:e[+-]?\d+)?px/g;

/** Whether `to` is `from` with its lengths multiplied by `ratio`, give or take rounding. */
function isScaled(from: string, to: string, ratio: number): boolean {
  if (from.replace(NUMBER, '') !== to.replace(NUMBER, '')) return false;
  const lengths = (value: string) => (value.match(NUMBER) ?? []).map(Number.parseFloat);
  const now = lengths(to);
  return lengths(from).every((length, i) => Math.abs(length * ratio - (now[i] ?? 0)) < 0.06);
}

const fontRatio = (then: Style, now: Style) =>
  Number.parseFloat(now['font-size'] ?? '') / Number.parseFloat(then['font-size'] ?? '') || 1;

function differences(then: Style, now: Style): Change[] {
  const changes: Change[] = [];
  for (const property in now) {
    const [from, to] = [then[property], now[property]];
    if (from && to && from !== to && !isScaled(from, to, 1) && !isRespelt(from, to))
      changes.push({ property, from, to });
  }
  return changes;
}

/** Whether a length equals the bar's height, with one row or two. */
const isBarsHeight = (pixels: number) =>
  [BAR_HEIGHT, BAR_HEIGHT + STATUS_HEIGHT].some(
    (height) => Math.abs(pixels * (deviceScreen()?.scale ?? 1) - height) < 1,
  );

/** Whether a height difference is only rounding. On a scaled-down page, a copy may be off by one screen pixel. */
export function isHeightRounding(pixels: number): boolean {
  const scale = deviceScreen()?.scale ?? 1;
  return scale < 1 && Math.abs(pixels) * scale <= 1;
}

/** Whether a change only follows from the element's colour (through `currentcolor`) or font size (through `em`). */
function follows({ property, from, to }: Change, then: Style, now: Style): boolean {
  if (property !== 'color' && then.color && from.replaceAll(then.color, now.color ?? '') === to) return true;
  // Scripts that position an element against the viewport put it one bar height lower in the reviewer's tab.
  const shift = Math.abs(Number.parseFloat(from) - Number.parseFloat(to));
  if (/^(top|bottom)$/.test(property) && isBarsHeight(shift)) return true;
  if (/^((min-|max-)?height|top|bottom)$/.test(property) && isHeightRounding(shift)) return true;
  // `auto` computes to `auto` or `0px`, depending on the kind of layout.
  if (property.startsWith('min-') && [from, to].every((value) => /^(auto|0px)$/.test(value))) return true;
  return property !== 'font-size' && isScaled(from, to, fontRatio(then, now));
}

/** As CSS writes four sides: "8px 16px". */
function shorthand([top, right, bottom, left]: (string | undefined)[]): string {
  if (left !== right) return `${top} ${right} ${bottom} ${left}`;
  if (top !== bottom) return `${top} ${right} ${bottom}`;
  return top === right ? `${top}` : `${top} ${right}`;
}

/** Names only the border's width or colour, if that is all that differs. */
function narrowBorder(change: Change): Change {
  const parts = (value: string) => /^(\S+) (\S+) (.+)$/.exec(value)?.slice(1) ?? [];
  const [from, to] = [parts(change.from), parts(change.to)];
  const differing = ['width', 'style', 'color'].flatMap((part, i) =>
    from[i] === to[i] ? [] : { property: `${change.property}-${part}`, from: `${from[i]}`, to: `${to[i]}` },
  );
  return differing.length === 1 && differing[0] ? differing[0] : change;
}

/** Merges the changes to several sides of a margin, padding or border into one. */
function joinSides(changes: Change[], then: Style, now: Style): Change[] {
  return changes.flatMap((change) => {
    const [, kind] = /^(margin|padding|border)-(top|right|bottom|left)$/.exec(change.property) ?? [];
    if (!kind) return change.property.startsWith('::') ? { ...change, property: 'content' } : change;
    const names = SIDES.map((side) => `${kind}-${side}`);
    const group = changes.filter(({ property }) => names.includes(property));
    if (kind === 'border') {
      const alike = group.filter(({ from, to }) => from === change.from && to === change.to);
      if (alike.length < 3) return narrowBorder(change);
      return change === alike[0] ? narrowBorder({ ...change, property: kind }) : [];
    }
    if (group.length === 1 || names.some((name) => !then[name] || !now[name])) return change;
    const [from = '', to = ''] = [then, now].map((style) => shorthand(names.map((name) => style[name])));
    return change === group[0] ? { property: kind, from, to } : [];
  });
}

/** The items whose own styles have changed, outermost first. Changes from inheritance, hover or focus are ignored. */
export function restyles(then: Item[], now: Item[], pairs = pairUp(then, now)): Restyle[] {
  const found: Restyle[] = [];
  const inOtherState = new Set<number>();
  /** For each item, its changes. A new item has those of its nearest ancestor that existed before. */
  const passedDown: { all: Change[]; ratio: number }[] = [];

  for (const [index, item] of now.entries()) {
    const outer = passedDown[item.parent] ?? { all: [], ratio: 1 };
    const was = pairs.get(index) ?? -1;
    const old = then[was];
    if (inOtherState.has(item.parent) || (old && old.state !== item.state && isHoverable(item)))
      inOtherState.add(index);
    if (!old) {
      passedDown.push(outer);
      continue;
    }
    const all = differences(old.style, item.style);
    passedDown.push({ all, ratio: fontRatio(old.style, item.style) });

    const isInherited = ({ property, from, to }: Change) =>
      (property === 'font-size' && isScaled(from, to, outer.ratio)) ||
      (INHERITED.test(property) && outer.all.some((one) => one.property === property && one.to === to)) ||
      // A child's `display` follows its parent's, because the children of a flex or grid container become blocks.
      (property === 'display' && to !== 'none' && outer.all.some((one) => one.property === property));
    // A script may show hover or focus by changing a class.
    const showsState = old.hasStateStyle || item.hasStateStyle || old.classes !== item.classes;
    const own = all.filter(
      (change) =>
        !isInherited(change) &&
        !follows(change, old.style, item.style) &&
        !(inOtherState.has(index) && showsState && OF_STATE.test(change.property)),
    );
    const changes = joinSides(own, old.style, item.style)
      .map((change) => ({ ...change, from: readable(change.from), to: readable(change.to) }))
      .filter(({ from, to }) => from !== to);
    if (changes.length > 0) found.push({ was, now: index, changes });
  }
  return found;
}

/**
 * The properties that had a value and are now unknown, because a script seems to compute them (see `setByScript`).
 * They cannot be listed as changes, but they may vary. A later load may give them a value such as 442px, which does
 * not look computed and would be reported as an edit.
 */
export function becameUnknown(then: Item[], now: Item[], pairs: Map<number, number>): Restyle[] {
  return [...pairs].flatMap(([index, was]) => {
    const changes = Object.entries(then[was]?.style ?? {})
      .filter(([property, from]) => from && now[index]?.style[property] === '')
      .map(([property, from]) => ({ property, from, to: '' }));
    return changes.length > 0 ? { was, now: index, changes } : [];
  });
}
