// Pins an element, edits the page, and sees what the pin finds.
import type { Step } from '../anchor';
import { confirm, locate } from '../locate';
import { describe } from '../mark';
import { Outline } from '../outline';
import { selectorFor } from '../selector';
import { Dice } from './dice';
import { AROUND, FATAL, OWN, parse, type Scene } from './edits';
import { Author, STYLES } from './pages';

export interface Trial {
  seed: number;
  edits: string[];
  /** `found` and `lost` are of an element that survived; `gone` is right for one that did not. */
  outcome: 'found' | 'lost' | 'gone' | 'wrong';
  pinned: string;
  answer: string;
  /** The stored step's length as JSON. */
  bytes: number;
}

const outline = () => new Outline(document, () => false);
const excerpt = (element?: Element | null) => element?.outerHTML.replace(/\s+/g, ' ').slice(0, 160) ?? '';

/** What a pin on `element` stores, as it comes back from disk. */
export const pin = (element: Element): Step =>
  JSON.parse(JSON.stringify({ selector: selectorFor(element), mark: describe(outline(), element) }));

export const find = (step: Step): Element | undefined =>
  (confirm(document, step) ?? (step.mark && locate(outline(), step.mark)))?.element;

export function trial(seed: number): Trial {
  const dice = new Dice(Math.imul(seed, 0x9e3779b1));
  const author = new Author(dice, dice.one(STYLES));
  const page = parse(author.page());
  document.body.replaceChildren(page);
  // Most comments are about the page's own content, not its header or footer.
  const target = dice.one([...page.querySelectorAll(dice.next() < 0.85 ? 'main *' : ':is(header,footer) *')]);
  const scene: Scene = { dice, author, page, target };
  const step = pin(target);
  const pinned = excerpt(target);
  if (document.querySelectorAll(step.selector).length !== 1 || !target.matches(step.selector)) {
    throw new Error(`seed ${seed}: ${step.selector} is not ${pinned} alone`);
  }

  const edits: string[] = [];
  const apply = (table: typeof OWN, count: number) => {
    const wanted = edits.length + count;
    for (const [name, edit] of dice.shuffled(Object.entries(table))) {
      if (edits.length < wanted && edit(scene) !== false) edits.push(name);
    }
  };
  const fatal = dice.next() < 0.3;
  apply(AROUND, dice.between(0, 2));
  if (fatal) apply(FATAL, 1);
  else apply(OWN, dice.next() < 0.25 ? 2 : 1);

  const answer = find(step);
  const truth = scene.target.isConnected ? scene.target : undefined;
  const outcome = answer ? (answer === truth ? 'found' : 'wrong') : truth ? 'lost' : 'gone';
  return { seed, edits, outcome, pinned, answer: excerpt(answer), bytes: JSON.stringify(step).length };
}
