// Reads snapshots from the page.
import { isGenerated, TEST_IDS } from '../../anchor/names';
import { secret } from '../../anchor/secret';
import { gistHash, hash, oneLine } from '../../anchor/text';
import { boxOf } from '../dom/bounds';
import { HOVERED, rootOf, type Tree } from '../dom/tree';
import { LAID_OUT, PROPERTIES, SIDES } from './properties';
import { type Item, isHoverable, type Style } from './snapshot';
import { stateRuleTest } from './state-rules';
import type { StyleCache, Styles } from './style-cache';

const MAX_VALUE = 160;

const PSEUDO_ELEMENTS = ['::before', '::after'];
const STATES = Object.entries({ h: HOVERED, f: ':focus-within', v: ':focus-visible' });
const STATE_ATTRIBUTES = ['class', 'data-state', 'data-status', 'aria-selected', 'aria-current', 'disabled'];
const POPUPS = '[popover],[role=menu],[role=listbox],[role=tooltip],[role=dialog],[data-popper-placement]';

export interface Reading {
  items: Item[];
  /** Each item's element. For a pseudo-element, this is the element that it belongs to. */
  elements: Element[];
}

/**
 * Runs `read` with every transition and animation at its end, and endless ones at their start. Only the easing is
 * changed, and it is restored before the next frame, so the page gets no events.
 */
export function atRest<T>(roots: Iterable<Document | ShadowRoot>, read: () => T): T {
  const effects = [...new Set([document, ...roots])]
    .flatMap((root) => root.getAnimations())
    .flatMap(({ playState, timeline, effect }) =>
      playState === 'running' && timeline === document.timeline && effect ? { effect, ...effect.getTiming() } : [],
    );
  for (const { effect, iterations } of effects) {
    effect.updateTiming({ easing: iterations === Infinity ? 'linear(0, 0)' : 'linear(1, 1)' });
  }
  try {
    return read();
  } finally {
    for (const { effect, easing } of effects) effect.updateTiming({ easing });
  }
}

/** `elements` come from `elementsWithin`. */
export function readItems(tree: Tree, elements: Element[], cache?: StyleCache): Reading {
  const reading: Reading = { items: [], elements: [] };
  const indexes = new Map<Element | null, number>();
  const hasStateStyle = stateRuleTest(tree, cache?.stateSelectors);
  const read = cache?.reader(tree, hasStateStyle, computedStylesOf) ?? computedStylesOf;
  /** The hoverable items that are hovered or focused, and their descendants. */
  const inState = new Set<number>();
  atRest(elements.map(rootOf), () => {
    const corrected = correctedByInset(elements);
    for (const element of elements) {
      const unstyled = unstyledItem(element, indexes.get(tree.parent(element)) ?? -1);
      const { own, pseudos } = read(element, unstyled);
      const unknowns = [...setByScript(element), ...(corrected.get(element) ?? [])];
      const item: Item = { ...unstyled, style: unknowns.length > 0 ? { ...own, ...unknown(unknowns) } : own };
      const parent = reading.items.push(item) - 1;
      indexes.set(element, parent);
      if (inState.has(item.parent) || (item.state && isHoverable(item))) inState.add(parent);
      if (inState.has(parent) && hasStateStyle(element)) item.hasStateStyle = true;
      reading.elements.push(element);
      for (const [tag, style] of pseudos) {
        reading.items.push({ ...item, parent, tag, key: undefined, words: '', gist: '', style });
        reading.elements.push(element);
      }
    }
  });
  return reading;
}

function computedStylesOf(element: Element): Styles {
  const styles: Styles = { own: styleOf(getComputedStyle(element), element), pseudos: [] };
  for (const tag of PSEUDO_ELEMENTS) {
    const computed = getComputedStyle(element, tag);
    const { content } = computed;
    const isAbsent = content === 'none' || content === 'normal';
    styles.own[tag] = isAbsent ? content : tidy(secret.mask(content, content.length));
    if (isAbsent) continue;
    styles.pseudos.push([tag, { ...styleOf(computed), ...unknown([...PSEUDO_ELEMENTS, ...SIDES, 'transform']) }]);
  }
  return styles;
}

const unknown = (names: string[]): Style => Object.fromEntries(names.map((name) => [name, '']));

/** The properties that the bar's inset has changed, by element. A copy has no such changes. */
function correctedByInset(elements: Element[]): Map<Element | null, string[]> {
  const corrected = new Map<Element | null, string[]>();
  for (const { id, effect } of [...new Set(elements.map(rootOf))].flatMap((root) => root.getAnimations())) {
    if (id !== 'gloss' || !(effect instanceof KeyframeEffect)) continue;
    const keys = effect.getKeyframes().flatMap(Object.keys);
    const names = keys.map((key) => key.replace('--gloss-', '').replace(/[A-Z]/g, '-$&').toLowerCase());
    const known = names.filter((name) => PROPERTIES.includes(name));
    corrected.set(effect.target, [...(corrected.get(effect.target) ?? []), ...known]);
  }
  return corrected;
}

function unstyledItem(element: Element, parent: number): Omit<Item, 'style'> {
  const texts = element.matches('textarea,:read-write') ? [] : [...element.childNodes].slice(0, 50);
  const words = oneLine(texts.map((node) => (node instanceof Text ? node.data.slice(0, 200) : '')).join(' '));
  const keys = ['id', ...TEST_IDS].map((name) => element.getAttribute(name));
  const { x, y, width, height } = boxOf(element);
  const tenth = (pixels: number) => Math.round(pixels * 10) / 10;
  return {
    parent,
    tag: element.localName,
    key: keys.find((key) => key && !isGenerated(key)) ?? undefined,
    classes: hash(STATE_ATTRIBUTES.map((name) => element.getAttribute(name)).join()),
    words: words && hash(words),
    gist: words && gistHash(words),
    state: STATES.map(([letter, selector]) => (element.matches(selector) ? letter : '')).join(''),
    box: { x: tenth(x), y: tenth(y), width: tenth(width), height: tenth(height) },
  };
}

const READS = PROPERTIES.map((name) => ({
  name,
  isLaidOut: LAID_OUT.includes(name),
  isLine: /^(border-[^r]|border-right|outline)/.test(name),
  isForShapes: name === 'fill' || name === 'stroke',
}));
/** Copying this is much faster than adding each key to a new object. */
const BLANK_STYLE = unknown(PROPERTIES);

function styleOf(computed: CSSStyleDeclaration, element?: Element): Style {
  const typed = element?.computedStyleMap();
  const style = { ...BLANK_STYLE };
  for (const { name, isLaidOut, isLine, isForShapes } of READS) {
    if (isForShapes && !(element instanceof SVGElement)) continue;
    const value = typed && isLaidOut ? `${typed.get(name)}` : computed.getPropertyValue(name);
    style[name] = isLine && /(^| )(0px|none)( |$)/.test(value) ? 'none' : tidy(value);
  }
  return style;
}

/** Keeps only the file name of a URL. The rest is long, changes with each build, and may be secret. */
function tidy(value: string): string {
  const short = !value.includes('url(')
    ? value
    : value.replace(/url\("(.*?)"\)/g, (_, url: string) => {
        if (/^(data|blob):/.test(url)) return url.startsWith('data') ? `url(data:${hash(url)})` : 'url(blob:)';
        return `url(${url.replace(/[?#].*/, '').replace(/.*\//, '')})`;
      });
  return short.length > MAX_VALUE ? `${short.slice(0, MAX_VALUE)}… ${hash(short)}` : short;
}

/** The inline style properties that a script seems to compute or animate, such as a popup's position. */
function setByScript(element: Element): string[] {
  if (!element.hasAttribute('style')) return [];
  const { style } = element as HTMLElement;
  const isPopup = element.matches(POPUPS) || !!element.firstElementChild?.matches(POPUPS);
  return [...style].filter((name) => {
    if (!PROPERTIES.includes(name)) return false;
    const value = style.getPropertyValue(name);
    // Scripts turn an animation off while they measure.
    if ((name.endsWith('-duration') && Number.parseFloat(value) === 0) || /\.\d{3}/.test(value)) return true;
    const places = SIDES.includes(name) || /^(transform|translate|max-height)$/.test(name);
    return places && (isPopup || (name === 'transform' && /absolute|fixed/.test(getComputedStyle(element).position)));
  });
}
