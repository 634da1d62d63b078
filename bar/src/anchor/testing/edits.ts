// What an agent, or the app's own data, does to a page between two searches.

import type { PageWriter } from './pages';
import type { Random } from './random';

export interface Scene {
  random: Random;
  writer: PageWriter;
  page: Element;
  /** The pinned element. An edit that replaces the node must update this field. */
  target: Element;
}

/** Makes the edit, or returns false if it does not apply to this scene. */
type Edit = (scene: Scene) => unknown;

const RETAGGED: Record<string, string> = {
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  p: 'div',
  button: 'a',
  b: 'strong',
  span: 'em',
};

export function parse(html: string): Element {
  const template = document.createElement('template');
  template.innerHTML = html;
  return template.content.firstElementChild as Element;
}

const recordOf = (element: Element) => element.closest('[corpus-list] > *');
const listNear = ({ target, page, random }: Scene): Element | undefined =>
  target.closest('[corpus-list]') ?? random.one([...page.querySelectorAll('[corpus-list]')]);
const newRecord = ({ writer }: Scene, list: Element) => parse(writer.record(list.getAttribute('corpus-list') ?? ''));
/** Whether adding an arbitrary element here would make the HTML invalid. */
const isStructural = (element: Element) => element.matches('li,tr,td,th,thead,tbody,svg *');

function wordsIn(element: Element): Text[] {
  const own = (node: Node): Text[] => (node instanceof Text ? [node] : [...node.childNodes].flatMap(own));
  return own(element).filter(({ data }) => data.trim());
}

function retouch({ random }: Scene, text: Text) {
  const words = text.data.trim().split(' ');
  const extra = random.one(['now', 'new', 'today', 'more', 'free', 'all']);
  if (/\d/.test(text.data)) text.data = text.data.replace(/\d(?=\D*$)/, (digit) => `${(Number(digit) + 1) % 10}`);
  else text.data = words.toSpliced(random.between(0, words.length), words.length > 3 ? 1 : 0, extra).join(' ');
}

function rewrite({ random }: Scene, text: Text) {
  const short = ['Get going', 'Continue', 'Try it out', 'Overview', 'Learn why', 'Apply'];
  const long = ['Built for people who would rather be outside.', 'Nothing to install and nothing to learn.'];
  text.data = random.one(text.length > 24 ? long : short);
}

/** Edits to the pinned element itself. */
export const OWN: Record<string, Edit> = {
  move({ target, random, page }) {
    const siblings = [...(target.parentElement?.children ?? [])].filter((one) => one !== target);
    // A part of a record moves within it; anything else may go to another part of the page.
    const free = !recordOf(target) && !isStructural(target) && !target.closest('table') && random.next() < 0.4;
    const places = free ? [...page.querySelectorAll('main > *')].filter((one) => !target.contains(one)) : siblings;
    return places.length > 0 && random.one(places)[random.one(['before', 'after'] as const)](target);
  },
  wrap({ target, writer }) {
    if (isStructural(target)) return false;
    const wrapper = parse(`<div class="${writer.classes('wrapper')}"></div>`);
    target.replaceWith(wrapper);
    return wrapper.append(target);
  },
  restyle({ target, writer, random }) {
    const kept = [...target.classList].filter(() => random.next() < 0.6);
    target.setAttribute('class', [...kept, writer.classes('accent')].join(' '));
    target.setAttribute('style', 'color: teal');
  },
  retag(scene) {
    const { target } = scene;
    const tag = RETAGGED[target.localName];
    if (!tag) return false;
    scene.target = document.createElement(tag);
    for (const { name, value } of target.attributes) scene.target.setAttribute(name, value);
    scene.target.append(...target.childNodes);
    return target.replaceWith(scene.target);
  },
  retouch(scene) {
    const words = wordsIn(scene.target);
    return words.length > 0 && retouch(scene, scene.random.one(words));
  },
  rewrite(scene) {
    // If a record has only a name, rewriting that name replaces the record. REMOVALS covers that case.
    const isOnlyName = (text: Text) => text.parentElement?.matches('[corpus-list=point] > *, [corpus-list=task] span');
    const words = wordsIn(scene.target).filter((text) => !isOnlyName(text));
    return words.length > 0 && rewrite(scene, scene.random.one(words));
  },
};

/** Edits that remove the pinned element, and leave its look-alikes in the page. */
export const REMOVALS: Record<string, Edit> = {
  remove: ({ target }) => target.remove(),
  'remove its record': ({ target }) => recordOf(target)?.remove() ?? !target.isConnected,
  'replace its record'(scene) {
    const record = recordOf(scene.target);
    return !!record?.parentElement && record.replaceWith(newRecord(scene, record.parentElement));
  },
  'turn the page'(scene) {
    const list = recordOf(scene.target)?.parentElement;
    return !!list && list.replaceChildren(...[...list.children].map(() => newRecord(scene, list)));
  },
};

/** Edits to the rest of the page. */
export const AROUND: Record<string, Edit> = {
  'add a record'(scene) {
    const list = listNear(scene);
    return !!list && list.insertBefore(newRecord(scene, list), scene.random.one([...list.children, null]));
  },
  'drop a record'(scene) {
    const others = [...(listNear(scene)?.children ?? [])].filter((one) => !one.contains(scene.target));
    return others.length > 1 && scene.random.one(others).remove();
  },
  'sort the list'(scene) {
    const list = listNear(scene);
    return !!list && list.append(...scene.random.shuffled([...list.children]));
  },
  'add a section': ({ page, random, writer }) =>
    random.one([...page.querySelectorAll('main > *')])?.before(parse(writer.section())),
  'add a sibling': ({ target, random, writer }) =>
    !isStructural(target) &&
    target[random.one(['before', 'after'] as const)](
      parse(`<small class="${writer.classes('hint')}">${writer.sentence()}</small>`),
    ),
  'reword a neighbour'(scene) {
    const near = wordsIn(scene.target.parentElement ?? scene.page).filter((text) => !scene.target.contains(text));
    return near.length > 0 && retouch(scene, scene.random.one(near));
  },
  'wrap the page'({ page, writer }) {
    const main = page.querySelector('main');
    const wrapper = parse(`<div class="${writer.classes('container')}"></div>`);
    if (!main) return false;
    wrapper.append(...main.childNodes);
    return main.append(wrapper);
  },
  'rebuild the styles'({ page, random }) {
    const build = random.noise(5);
    const generated = [...page.querySelectorAll('[class^=_]')];
    for (const one of generated)
      one.setAttribute('class', `${one.getAttribute('class')}`.replace(/_\w{5}(?=_\d)/g, `_${build}`));
    return generated.length > 0;
  },
};
