// Builds the selector that the agent gets. It is short, matches one element, and uses names that the agent can search
// for in the source.
import { isGenerated, meaningfulClasses, TEST_IDS } from './names';
import { elementsIn } from './outline';

/** What each kind of step costs. The cheapest selector that matches the element alone wins. */
const COST = {
  testId: 1,
  id: 2,
  attribute: 10,
  class: 14,
  landmark: 12,
  twoClasses: 18,
  tag: 20,
  position: 60,
  /** The cost of each additional step. */
  step: 2,
  /** The cost of omitting the parent of a step that may use `:nth-of-type` or `:nth-child`. */
  gap: 12,
};
const ATTRIBUTES = ['name', 'aria-label', 'for', 'href', 'alt', 'placeholder', 'title', 'data-slot', 'role', 'type'];
/** Attributes that hold an identifier rather than text, so their value may be generated. */
const NAMING = /^(name|for|href|data-.*)$/;
const WORDS = /^(aria-label|alt|placeholder|title)$/;
// What may be secret is left out, because a masked selector would match nothing.
/** An address with parameters or a password. */
const HAS_CREDENTIALS = /=|\/\/[^/]*@/;
/** Matches something in a text that looks like an API key or token. */
const HAS_KEY = /\w_\w|[\w.-]{16}|\b(sk|gl\w+|xox\w|xapp)-|\bbearer\s/i;
const LANDMARK = /^(html|body|main|header|footer|nav|aside|form|dialog|table|h1)$/;
const MAX_VALUE_LENGTH = 60;
const MAX_CLASSES = 4;
const MAX_NAMES = 2;
const MAX_TAILS = 16;

interface Option {
  text: string;
  cost: number;
}

const cheapestFirst = (a: Option, b: Option) => a.cost - b.cost;

/** The selectors for the element that do not depend on its position, cheapest first. */
function names(element: Element): Option[] {
  const tag = CSS.escape(element.localName);
  const options = [{ text: tag, cost: LANDMARK.test(tag) ? COST.landmark : COST.tag }];
  const addAttribute = (name: string, prefix: string, cost: number) => {
    const value = element.getAttribute(name);
    if (!value || value.length > MAX_VALUE_LENGTH || /[\p{Cc}]|^#$/u.test(value)) return;
    if (HAS_CREDENTIALS.test(value) || (WORDS.test(name) && HAS_KEY.test(value))) return;
    if (NAMING.test(name) && isGenerated(value.replace(/^\w+:|^#/, ''))) return;
    options.push({ text: `${prefix}[${name}="${value.replace(/["\\]/g, '\\$&')}"]`, cost });
  };
  for (const name of TEST_IDS) addAttribute(name, '', COST.testId);
  // Avoid `element.id`, because a form field named "id" hides that property.
  const id = element.getAttribute('id');
  if (id && !isGenerated(id)) options.push({ text: `#${CSS.escape(id)}`, cost: COST.id });
  for (const name of ATTRIBUTES) addAttribute(name, tag, /role|type/.test(name) ? COST.twoClasses : COST.attribute);
  const classes = meaningfulClasses(element)
    .slice(0, MAX_CLASSES)
    .map((name) => `.${CSS.escape(name)}`);
  for (const name of classes) options.push({ text: tag + name, cost: COST.class });
  if (classes.length > 1) options.push({ text: tag + classes[0] + classes[1], cost: COST.twoClasses });
  return options.sort(cheapestFirst);
}

/** The element's best simple selector, which may not be unique. Use it for an element that has been removed. */
export const nameOf = (element: Element): string => names(element)[0]?.text ?? '*';

/** The cheapest selector that distinguishes an element from its siblings. */
function amongSiblings(element: Element): Option {
  const siblings = elementsIn(element.parentNode ?? element);
  const name = names(element).find(({ text }) => siblings.every((one) => one.matches(text) === (one === element)));
  if (name) return name;
  const nth = siblings.filter((one) => one.localName === element.localName).indexOf(element) + 1;
  const text = `${CSS.escape(element.localName)}:nth-of-type(${nth})`;
  // No type selector matches an HTML element whose name has capitals.
  if (element.matches(text)) return { text, cost: COST.position };
  return { text: `:nth-child(${siblings.indexOf(element) + 1})`, cost: COST.position };
}

/**
 * A selector that matches `element`, and nothing else in its document or shadow root. Testing a candidate selector
 * searches that root, so after `maxTries` tests this returns the best selector so far.
 */
export function selectorFor(element: Element, maxTries = Infinity): string {
  let tries = 0;
  const root = element.getRootNode() as ParentNode;
  const isAlone = ({ text }: Option) => {
    if (tries++ >= maxTries) return false;
    const matches = root.querySelectorAll(text);
    return matches.length === 1 && matches[0] === element;
  };
  const join = (outer: Option, combinator: string, inner: Option): Option => ({
    text: outer.text + combinator + inner.text,
    cost: outer.cost + inner.cost + COST.step,
  });

  const own = names(element).slice(0, MAX_NAMES);
  let best = names(element).find(isAlone);
  let path = amongSiblings(element);
  /** `near` has the selectors that can follow an ancestor's name after `>`, and `far` those after a space. */
  let near = [path];
  const far = [...own];
  for (let at = element.parentElement; at; at = at.parentElement) {
    const options = names(at).flatMap((name) => [
      ...far.map((tail) => join(name, ' ', tail)),
      ...near.map((tail) => join(name, ' > ', tail)),
    ]);
    const cheaper = options.filter(({ cost }) => cost < (best?.cost ?? Infinity));
    best = cheaper.sort(cheapestFirst).find(isAlone) ?? best;
    if (far.length < MAX_TAILS) far.push(...near.map(({ text, cost }) => ({ text, cost: cost + COST.gap })));
    const step = amongSiblings(at);
    path = join(step, ' > ', path);
    near = [path, ...own.map((name) => join(step, ' ', name))];
  }
  if (best) return best.text;
  if (isAlone(path)) return path.text;
  return root instanceof ShadowRoot ? `:host > ${path.text}` : path.text.replace(/^\S+/, ':root');
}
