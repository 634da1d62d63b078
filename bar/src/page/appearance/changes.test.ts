import { expect, test, vi } from 'vitest';
import { type Appearance, type Gaps, hasMoved, pinChanges } from './pin-changes';
import { sideEffects } from './side-effects';
import { fitted, type Item, pack, type Style, unpack } from './snapshot';

// Node 20 lacks these.
vi.stubGlobal('navigator', { maxTouchPoints: 0 });
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  for (const [i, one] of [...items].entries()) groups.set(keyOf(one, i), [...(groups.get(keyOf(one, i)) ?? []), one]);
  return groups;
};

const item = (style: Style, more: Partial<Item> = {}): Item => ({
  ...{ parent: 0, tag: 'div', classes: '', words: '', gist: '', state: '' },
  box: { x: 0, y: 0, width: 100, height: 20 },
  style,
  ...more,
});
const saying = (words: string, style: Style, more: Partial<Item> = {}) =>
  item(style, { words, gist: words.replace(/\d/g, ''), ...more });
const sides = (name: string, ...values: string[]): Style =>
  Object.fromEntries(
    ['top', 'right', 'bottom', 'left'].map((side, i) => [`${name}-${side}`, `${values[i % values.length]}`]),
  );

function pinned(
  style: Style,
  inner: Style[] = [],
  more: Partial<Appearance> = {},
  state: Partial<Item> = {},
): Appearance {
  const items = [item(style, { parent: -1, ...state }), ...inner.map((one) => item(one))];
  return { text: 'Buy', items: pack(items), size: { width: 100, height: 20 }, ...more };
}
const taller = { size: { width: 100, height: 40 } };
const hovered = { state: 'h', hasStateStyle: true };
const long = 'word '.repeat(30);

test.each<[string, Appearance, Appearance, string]>([
  [
    'one side',
    pinned(sides('margin', '80px')),
    pinned({ ...sides('margin', '80px'), 'margin-top': '120px' }),
    'margin-top 80px > 120px',
  ],
  [
    'several sides, and not the size',
    pinned(sides('padding', '4px')),
    pinned(sides('padding', '14px', '4px'), [], taller),
    'padding 4px > 14px 4px',
  ],
  ['a size that nothing explains', pinned({}), pinned({}, [], taller), 'height 20px > 40px'],
  [
    'a new border',
    pinned(sides('border', 'none')),
    pinned(sides('border', '1px solid red')),
    'border none > 1px solid red',
  ],
  [
    "a border's colour",
    pinned(sides('border', '1px solid red')),
    pinned(sides('border', '1px solid tan')),
    'border-color red > tan',
  ],
  [
    'a colour, not what takes it',
    pinned({ color: 'red', outline: 'red solid 1px' }, [{ color: 'red' }]),
    pinned({ color: 'tan', outline: 'tan solid 1px' }, [{ color: 'tan' }]),
    'color red > tan',
  ],
  [
    'a font size, not the ems',
    pinned({ 'font-size': '10px', gap: '5px' }, [{ 'font-size': '8px' }]),
    pinned({ 'font-size': '20px', gap: '10px' }, [{ 'font-size': '16px' }], taller),
    'font-size 10px > 20px',
  ],
  [
    'descendants, once',
    pinned({ color: 'red' }, [{ color: 'red' }, { color: 'red' }]),
    pinned({ color: 'red' }, [{ color: 'tan' }, { color: 'tan' }]),
    'color red > tan',
  ],
  [
    'capitals by style',
    pinned({ 'text-transform': 'none' }),
    pinned({ 'text-transform': 'uppercase' }, [], { text: 'BUY' }),
    'text-transform none > uppercase',
  ],
  [
    'late in a long text',
    pinned({}, [], { text: `${long}old` }),
    pinned({}, [], { text: `${long}new` }),
    'text …word word word word old > …word word word word new',
  ],
  [
    'a colour that the hover did not give',
    pinned({ color: 'red' }, [], {}, { state: 'h' }),
    pinned({ color: 'tan' }),
    'color red > tan',
  ],
  ['not rounding', pinned({ width: '33.33px' }), pinned({ width: '33.3281px' }), ''],
  ['not what is unknown', pinned({ top: '' }), pinned({ top: '0px', cursor: 'text' }), ''],
  ["not the bar's height", pinned({ top: '144px' }), pinned({ top: '100px' }), ''],
  [
    'not a hover that has ended',
    pinned({ color: 'red', gap: '1px' }, [], {}, hovered),
    pinned({ color: 'tan', gap: '2px' }),
    'gap 1px > 2px',
  ],
])('changes: %s', (_, before, after, want) => {
  expect(
    pinChanges(before, after)
      .changes.map(({ property, from, to }) => `${property} ${from} > ${to}`)
      .join(', '),
  ).toBe(want);
});

test.each<[string, Gaps, Gaps, boolean]>([
  ['a wider gap', { before: 8 }, { before: 24 }, true],
  ['a new neighbour', { after: undefined }, { after: 8 }, false],
  ['further from the edge', { edges: [8, 100, 8] }, { edges: [24, 100, 8] }, true],
  ['a parent that has grown', { edges: [8, 100, 8] }, { edges: [8, 100, 90] }, false],
  ['pushed from the far edge', { edges: [90, 100, 0] }, { edges: [60, 130, 0] }, false],
  ['still in the middle', { edges: [50, 100, 50] }, { edges: [40, 120, 40] }, false],
])('moved: %s', (_, before, after, want) => {
  const spaced = (gaps: Gaps) => pinned({}, [], { spacing: [{}, gaps] });
  expect(hasMoved(spaced(before), spaced(after))).toBe(want);
});

const page = (...items: Item[]) => [item({}, { parent: -1, tag: 'html' }), ...items];
const [red, tan] = [{ color: 'red' }, { color: 'tan' }];
const cards = (style: Style, classes: string, ...names: string[]) =>
  names.map((name) => saying(name, style, { classes }));

test.each<[string, Item[], Item[], number[]]>([
  ['every card, by a rule', page(...cards(red, 'card', 'a', 'b')), page(...cards(tan, 'card', 'a', 'b')), [1, 2]],
  [
    'every card, by its classes, with new data',
    page(...cards(red, 'red', 'a', 'b')),
    page(...cards(tan, 'tan', 'c', 'd')),
    [1, 2],
  ],
  [
    'the outermost of what inherits',
    page(item(red), saying('a', red, { parent: 1 })),
    page(item(tan), saying('a', tan, { parent: 1 })),
    [1],
  ],
  [
    'through a new wrapper',
    page(saying('a', red)),
    page(item(red, { classes: 'new' }), saying('a', tan, { parent: 1 })),
    [2],
  ],
  [
    'five, and each change among them',
    page(...cards(red, '', ...'abcdef'), saying('g', { gap: '1px' })),
    page(...cards(tan, '', ...'abcdef'), saying('g', { gap: '2px' })),
    [1, 7, 2, 3, 4],
  ],
  ['not a clock', page(saying('10:01', red)), page(saying('10:02', red)), []],
  [
    'not another status',
    page(saying('Due', red, { classes: 'due' })),
    page(saying('Late', tan, { classes: 'late' })),
    [],
  ],
  [
    'not shifted stripes',
    page(saying('a', red), saying('b', tan)),
    page(saying('new', red), saying('a', tan), saying('b', red)),
    [],
  ],
  ['not a progress bar', page(item({ width: '20%' })), page(item({ width: '70%' })), []],
  [
    'not inside what is hovered',
    page(item({}, { state: 'h' }), item(red, { parent: 1, hasStateStyle: true })),
    page(item({}), item(tan, { parent: 1 })),
    [],
  ],
])('elsewhere: %s', (_, before, after, want) => {
  expect(sideEffects(before, after, () => true).map(({ now }) => now)).toEqual(want);
});

test('a snapshot is stored as differences from parents, and is cut from its end', () => {
  const items = [item({ color: 'red', gap: '1px' }, { parent: -1 }), item({ color: 'red', gap: '2px' })];
  expect(pack(items)[1]?.style).toEqual({ gap: '2px' });
  expect(unpack(pack(items))).toEqual(items);
  expect(fitted(items, JSON.stringify(items).length - 10)).toEqual(items.slice(0, 1));
});
