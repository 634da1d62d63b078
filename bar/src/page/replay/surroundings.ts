// Finds the changes in the viewport. Those around a pin belong to its change. Those outside all pins are side effects.

import { countUpTo } from '../../anchor/excerpt';
import { routeOf } from '../../anchor/route';
import { selectorFor } from '../../anchor/selector';
import { load } from '../../anchor/stored';
import { cut, hash, oneLine } from '../../anchor/text';
import { rootElement, viewportBox } from '../../document';
import type { Change, CompareRequest, Comparison, Pin, Restyled } from '../../protocol';
import { changesForPin, containersOf, neighboursMargins, nounFor, orderChange } from '../appearance/containers';
import { contentKept, isOtherPage, isWrecked } from '../appearance/content';
import { pairUp } from '../appearance/pairs';
import { type Reading, readItems } from '../appearance/read';
import { kindsOf, sideEffects } from '../appearance/side-effects';
import { fitted, type Item, pack, unpack } from '../appearance/snapshot';
import { becameUnknown, type Restyle, restyles } from '../appearance/style-changes';
import { boundsOf, boxOf } from '../dom/bounds';
import { centre, contains } from '../dom/box';
import { boxOfPart } from '../dom/part';
import { visibleText } from '../dom/text';
import type { Tree } from '../dom/tree';
import { elementsWithin } from '../dom/within';
import { hiddenSince } from './hidden';
import { finderOf, type Scope } from './scope';

const MAX_LISTED = 5;
const MAX_NAME = 40;
const MAX_ELEMENTS = 900;
/** Below the storage limit in bar/replay.go. */
const MAX_BYTES = 480_000;
/** Reading the text of an element with more descendants than this would lay out and copy much of the page. */
const MAX_NAMED = 2000;
/** Frameworks' developer toolbars, which collapse and fade by themselves. */
const DEV_TOOLS =
  '[id*=devtools-container],.TanStackRouterDevtools,.tsqd-parent-container,nextjs-portal,astro-dev-toolbar';

/** The elements in the viewport, outermost first. `including` is always among them, even past the limit. */
export function elementsInSight(tree: Tree, inset: number, including?: Element): Element[] {
  const area = { ...viewportBox(), y: inset, height: innerHeight - inset };
  const around = including ? tree.ancestry(including).reverse() : [];
  return [...new Set([...around, ...elementsWithin(tree, rootElement(), area, MAX_ELEMENTS)])];
}

export const stylesOf = (tree: Tree, inSight: Element[]): Item[] =>
  fitted(pack(readItems(tree, inSight).items), MAX_BYTES);

interface Pinned {
  element: Element;
  /** Whether an element is the pinned one or is inside it. */
  holds(element: Element): boolean;
}

async function findPins(scope: Scope, pins: Pin[]): Promise<Pinned[]> {
  const { tree } = scope;
  const finder = finderOf(scope);
  const ancestries = new Map<Element, Set<Element>>();
  function ancestryOf(element: Element) {
    const ancestry = ancestries.get(element) ?? new Set(tree.ancestry(element));
    ancestries.set(element, ancestry);
    return ancestry;
  }
  const found: Pinned[] = [];
  for (const pin of pins) {
    const target = load(pin);
    // A fix may have made the element unrecognisable, so the selector alone is
    // accepted, but only on the pin's own route.
    const { element, remaining } = (await finder.find(target, routeOf(pin.url) === routeOf(location.href))) ?? {};
    if (!element || remaining) continue;
    const area = target.part && 'area' in target.part && boxOfPart(element, target.part);
    const holds = (one: Element) => ancestryOf(one).has(element) && (!area || contains(area, centre(boxOf(one))));
    found.push({ element, holds });
  }
  return found;
}

/** See `Restyled.signatures`. */
const signatureOf = ({ tag, key = '', classes }: Item, { property, from, to }: Change) =>
  hash(`${tag} ${key.replace(/\d+/g, '')} ${classes} ${property} ${from} ${to}`);

interface ItemChange {
  index: number;
  change: Change;
}

/** Compares the visible elements with their snapshot from when a comment was written. */
class Survey {
  readonly now: Reading;
  readonly pairs: Map<number, number>;
  readonly restyled: Restyle[];
  readonly #kinds: string[];
  readonly #oldKinds: string[];

  constructor(
    { tree, inset, cache }: Scope,
    readonly then: Item[],
    private readonly restless: string[],
    own?: Element,
  ) {
    this.now = readItems(tree, elementsInSight(tree, inset, own), cache?.styles);
    this.pairs = pairUp(then, this.now.items);
    [this.#oldKinds, this.#kinds] = [kindsOf(then), kindsOf(this.now.items)];
    this.restyled = restyles(then, this.now.items, this.pairs)
      .map((one) => ({ ...one, changes: one.changes.filter((change) => this.isRealChange(one.was, change)) }))
      .filter(({ changes }) => changes.length > 0);
  }

  /** A key for one property of all the items of one kind. */
  aspect = (was: number, { property }: Change) => `${this.#oldKinds[was]} ${property}`;
  isRealChange = (was: number, change: Change) => !this.restless.includes(this.aspect(was, change));
  /** A key for one specific change to any item of a kind in this page. */
  changeKey = (index: number, { property, from, to }: Change) => `${this.#kinds[index]} ${property} ${from} ${to}`;

  /** Whether two items of the snapshot were of one kind, or were cells of one column. */
  wereAlike(a: number, b: number): boolean {
    const [one, other] = [this.then[a], this.then[b]] as [Item, Item];
    const isOneColumn = [one, other].every(({ tag }) => /^t[dh]$/.test(tag)) && one.box.x === other.box.x;
    return isOneColumn || (this.#oldKinds[a] === this.#oldKinds[b] && one.classes === other.classes);
  }

  /** The changes to an element's containers, its order and the gaps beside it, each with the changed item's index. */
  around(element: Element): ItemChange[] {
    const { items, elements } = this.now;
    const index = elements.indexOf(element);
    if (index < 0) return [];
    const containers = containersOf(items, index);
    const styles = containers.flatMap((container) => {
      const restyle = this.restyled.find(({ now }) => now === container.index);
      const changes = restyle ? changesForPin(container, restyle) : [];
      return changes.map((change) => ({ index: container.index, change: { ...change, of: container.name } }));
    });
    const parts = [index, ...containers.filter(({ whole }) => whole).map((one) => one.index)];
    const gaps = parts.flatMap((part) => neighboursMargins(items, part, this.restyled));
    const moves = [{ index, name: undefined, whole: true }, ...containers].flatMap(({ index, name, whole }) => {
      const change = orderChange(this.then, items, this.pairs, index);
      if (!change || !this.isRealChange(this.pairs.get(index) ?? -1, change)) return [];
      return { index, change: whole ? change : { ...change, of: name } };
    });
    return [...moves.slice(0, 1), ...styles, ...gaps];
  }

  /** How many other items of an item's kind have had the same change. */
  countLike(index: number, change: Change): number | undefined {
    const wanted = this.changeKey(index, change);
    const has = ({ now, changes }: Restyle) =>
      now !== index && changes.some((one) => this.changeKey(now, one) === wanted);
    return this.restyled.filter(has).length || undefined;
  }
}

/**
 * A change counts as requested if it is in a pin or its containers, or is the same change to another element of the
 * same kind.
 */
function sortByAsked(survey: Survey, pins: Pinned[]): { asked: Restyle[]; unasked: Restyle[] } {
  const { elements } = survey.now;
  const isPinned = ({ now }: Restyle) => pins.some(({ holds }) => holds(elements[now] as Element));
  const keysOf = ({ now, changes }: Restyle) => changes.map((one) => survey.changeKey(now, one));
  const asked = new Set(survey.restyled.filter(isPinned).flatMap(keysOf));
  const keys = [...new Set(survey.restyled.flatMap(keysOf))];
  for (const { element } of pins) {
    if (keys.every((key) => asked.has(key))) break;
    for (const { index, change } of survey.around(element)) asked.add(survey.changeKey(index, change));
  }
  const those = (isAsked: boolean) =>
    survey.restyled
      .map((one) => ({
        ...one,
        changes: one.changes.filter((change) => asked.has(survey.changeKey(one.now, change)) === isAsked),
      }))
      .filter(({ changes }) => changes.length > 0);
  return { asked: those(true), unasked: those(false) };
}

/** The aspects in which the page differs from its snapshot. A baseline records them, and later looks ignore them. */
function differingAspects(survey: Survey, hidden: Omit<Restyle, 'now'>[], around: ItemChange[]): string[] {
  const { then, now, pairs, restyled } = survey;
  const reordered = around.map(({ index, change }) => ({ was: pairs.get(index) ?? -1, changes: [change] }));
  const all = [...restyled, ...hidden, ...reordered, ...becameUnknown(then, now.items, pairs)];
  return [...new Set(all.flatMap(({ was, changes }) => changes.map((change) => survey.aspect(was, change))))];
}

function describe(tree: Tree, element: Element, was: Item, changes: Change[]): Restyled {
  const isHidden = !element.checkVisibility();
  const isSmall = countUpTo(element, MAX_NAMED) <= MAX_NAMED;
  const text = !isSmall ? '' : isHidden ? oneLine(element.textContent ?? '') : visibleText(tree, element);
  const words = text || element.getAttribute('aria-label') || element.getAttribute('alt') || '';
  const label = words.length > MAX_NAME ? `${cut(words, MAX_NAME).trimEnd()}…` : words;
  const noun = nounFor(element.localName) ?? 'element';
  return {
    selector: selectorFor(element),
    name: label && noun !== 'page' ? `the ${noun} “${label}”` : `the ${noun}${was.key ? ` ${was.key}` : ''}`,
    text,
    changes,
    signatures: changes.map((change) => signatureOf(was, change)),
    box: boundsOf(tree, element).visible ?? (isHidden ? was.box : boxOf(element)),
    was: was.box,
  };
}

/** `own` is the element of the comment that is being looked at, if it has been found in this document. */
export async function compareSurroundings(
  scope: Scope,
  { styles, pins, pin, restless, forBaseline }: CompareRequest,
  own: Element | undefined,
  ownChanges: Change[],
): Promise<Comparison> {
  const { tree } = scope;
  if (!Array.isArray(styles) || styles.length === 0) return { changes: ownChanges, elsewhere: [], kept: 1 };
  const survey = new Survey(scope, unpack(styles), restless ?? [], own);
  const { then, now, pairs } = survey;
  const index = own ? now.elements.indexOf(own) : -1;
  const around = own ? survey.around(own) : [];
  // A colour or font that the element inherits from its container is one change, not two.
  const isOwnToo = ({ property, from, to }: Change) =>
    ownChanges.some((one) => one.property === property && one.from === from && one.to === to);
  const changes = [
    ...ownChanges.map((change) => ({ index, change })),
    ...around.filter(({ change }) => !isOwnToo(change)),
  ];

  const counts = (element: Element) => !tree.ancestry(element).some((one) => one.matches(DEV_TOOLS));
  const hidden = hiddenSince(tree, then, now, pairs).map(({ was, element }) => {
    return { was, element, changes: [{ property: 'display', from: `${then[was]?.style.display}`, to: 'none' }] };
  });
  // Find the pins only if something differs. They are needed only to decide which changes were requested.
  const differs = survey.restyled.length > 0 || hidden.length > 0;
  const pinned = differs ? await findPins(scope, [...(pins ?? []), ...(pin ? [pin] : [])]) : [];
  const hiddenPins = [
    ...hidden.filter(({ element }) => pinned.some((one) => one.holds(element) || element.contains(one.element))),
    ...(own && !own.checkVisibility() ? [{ was: pairs.get(index) }] : []),
  ];
  const isAsked = (was: number) => hiddenPins.some((pin) => pin.was !== undefined && survey.wereAlike(pin.was, was));
  const isInSight = (at: number) =>
    counts(now.elements[at] as Element) && !!boundsOf(tree, now.elements[at] as Element).visible;
  const { asked, unasked } = sortByAsked(survey, pinned);
  const effects = [
    ...hidden.filter(({ was, changes }) => !isAsked(was) && survey.isRealChange(was, changes[0] as Change)),
    ...sideEffects(then, now.items, isInSight, unasked).map((one) => ({
      ...one,
      element: now.elements[one.now] as Element,
    })),
  ].filter(({ element }) => counts(element));
  // Report a pseudo-element's changes under the element that it belongs to.
  const elsewhere = [...Map.groupBy(effects, ({ element }) => element)].map(([element, group]) =>
    describe(
      tree,
      element,
      then[group[0]?.was ?? 0] as Item,
      group.flatMap((one) => one.changes),
    ),
  );
  return {
    changes: changes.map(({ index, change }) => ({ ...change, more: survey.countLike(index, change) })),
    elsewhere: elsewhere.slice(0, MAX_LISTED),
    asked: [...new Set(asked.flatMap(({ was, changes }) => changes.map((one) => signatureOf(then[was] as Item, one))))],
    differing: forBaseline ? differingAspects(survey, hidden, around) : [],
    kept: contentKept(then, now.items),
    isWrecked: isWrecked(then, now),
    isOtherPage: isOtherPage(then, now.items),
    hasHoverStyle: now.items[index]?.hasStateStyle && !!now.items[index]?.state.includes('h'),
  };
}
