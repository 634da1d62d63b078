// Finds the containers that count as part of a pin. People often click a label when they mean its button, its row or
// the gap beside it.
import type { Change } from '../../protocol';
import { contentsOf, textsIn } from './pairs';
import type { Item } from './snapshot';
import type { Restyle } from './style-changes';

/** How many ancestors are searched for a pin's row, and how many count as containers if there is no row. */
const [MAX_ROW_LEVELS, MAX_LEVELS] = [5, 3];
/** The properties with which a container sizes or positions its contents. */
const OF_LAYOUT = /^(display|padding|margin|gap|grid|flex|justify|align|text-align|(min-|max-)?(width|height)$)/;
/** The properties that make a container look like a card. */
const OF_CARD = /^(background|border|box-shadow|outline)/;
/** A container with more texts than this is a section of the page, not a card. */
const MAX_CARD_TEXTS = 12;

/**
 * An ancestor of a pin. If `whole` is set, all its changes belong to the pin. Otherwise only its layout changes do and,
 * if it is a card, changes to its background, border and shadow.
 */
export interface Container {
  index: number;
  name: string;
  whole: boolean;
  isCard: boolean;
}

const NOUNS: [tags: RegExp, noun: string][] = [
  [/^(tr|li)$/, 'row'],
  [/^t[dh]$/, 'cell'],
  [/^(button|summary)$/, 'button'],
  [/^a$/, 'link'],
  [/^(ul|ol)$/, 'list'],
  [/^(table|tbody|thead)$/, 'table'],
  [/^h[1-6]$/, 'heading'],
  [/^(img|svg|picture)$/, 'picture'],
  [/^(input|textarea|select)$/, 'field'],
  [/^(p|span|b|strong|em|small|label)$/, 'text'],
  [/^(html|body)$/, 'page'],
  [/^nav$/, 'navigation'],
];

/** What a person would call an element with this tag. */
export const nounFor = (tag: string): string | undefined =>
  NOUNS.find(([tags]) => tags.test(tag))?.[1] ?? (/^(header|footer|form|dialog)$/.test(tag) ? tag : undefined);

function isRow(items: Item[], { tag, classes, parent }: Item): boolean {
  if (/^(tr|li|td|th)$/.test(tag)) return nounFor(tag) === 'row';
  return items.filter((one) => one.parent === parent && one.tag === tag && one.classes === classes).length > 2;
}

/** The containers, innermost first: up to the pin's row and its list or, without a row, the nearest few. */
export function containersOf(items: Item[], index: number): Container[] {
  const chain: number[] = [];
  for (let at = index; items[at] && !/^(body|html)$/.test(`${items[at]?.tag}`); at = items[at]?.parent ?? -1)
    chain.push(at);
  const contents = contentsOf(items, 'words');
  const row = chain.slice(0, MAX_ROW_LEVELS + 1).findIndex((at) => isRow(items, items[at] as Item));
  // People see a wrapper with the same text as the same thing, such as a chip and its label.
  const wraps = (at: number) => !!contents[index] && contents[at] === contents[index];
  const wrappers = chain.findLastIndex(wraps);
  return chain.slice(1, Math.max(row + 2, Math.max(wrappers, 0) + MAX_LEVELS + 1)).map((at, below) => {
    const noun = below + 1 === row ? 'row' : nounFor(`${items[at]?.tag}`);
    const whole = wraps(at) || below < row || noun === 'button' || noun === 'link';
    const isCard = items[at]?.tag !== 'main' && textsIn(items, at).length <= MAX_CARD_TEXTS;
    return { index: at, name: noun && noun !== 'text' ? `the ${noun}` : 'its container', whole, isCard };
  });
}

/** The container's changes that belong to the pin inside it. */
export const changesForPin = ({ whole, isCard }: Container, { changes }: Restyle): Change[] =>
  changes.filter(({ property }) => whole || OF_LAYOUT.test(property) || (isCard && OF_CARD.test(property)));

/** The changes to the margins of an item's two neighbours, on the sides that face the item. */
export function neighboursMargins(items: Item[], index: number, restyled: Restyle[]) {
  const parent = items[index]?.parent;
  const siblings = items
    .filter((one) => one.parent === parent && isInFlow(one))
    .sort(readingOrder)
    .map((one) => items.indexOf(one));
  if (!siblings.includes(index)) return [];
  const facing = new Map([
    [siblings[siblings.indexOf(index) - 1], /^margin(-bottom|-right)?$/],
    [siblings[siblings.indexOf(index) + 1], /^margin(-top|-left)?$/],
  ]);
  const own = restyled.find(({ now }) => now === index)?.changes ?? [];
  return restyled.flatMap(({ now, changes }) =>
    changes
      .filter(({ property }) => facing.get(now)?.test(property) && !own.some((one) => one.property === property))
      .map((change) => ({ index: now, change: { ...change, of: 'its neighbour' } })),
  );
}

function ordinal(place: number): string {
  const suffixes: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
  return `${place}${suffixes[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)] ?? 'th'}`;
}

const isInFlow = ({ style, tag, box }: Item) =>
  /^(static|relative)$/.test(`${style.position}`) && !tag.startsWith('::') && box.width * box.height > 0;

function readingOrder({ box: a }: Item, { box: b }: Item): number {
  const sharesLine = a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1;
  return sharesLine ? a.x - b.x : a.y - b.y;
}

/** How an item's order among its siblings has changed. Adding or removing a sibling does not count. */
export function orderChange(then: Item[], now: Item[], pairs: Map<number, number>, index: number): Change | undefined {
  const [old, item] = [then[pairs.get(index) ?? -1], now[index]];
  if (!old || !item || pairs.get(item.parent) !== old.parent) return undefined;
  const inOrder = (items: Item[], { parent }: Item) =>
    items.filter((one) => one.parent === parent && isInFlow(one)).sort(readingOrder);
  const [had, has] = [inOrder(then, old), inOrder(now, item)];
  const earlier = has.map((one) => then[pairs.get(now.indexOf(one)) ?? -1]).filter((one) => one && had.includes(one));
  if (had.filter((one) => earlier.includes(one)).indexOf(old) === earlier.indexOf(old)) return undefined;
  const [from, to] = [ordinal(had.indexOf(old) + 1), ordinal(has.indexOf(item) + 1)];
  return from === to ? undefined : { property: 'order', from, to };
}
