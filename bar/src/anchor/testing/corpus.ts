// Pins an element, edits the page, and sees what the pin finds.
import type { Pin } from '../../protocol';
import { fingerprintOf } from '../fingerprint';
import { confirmBySelector, locate } from '../locate';
import { Outline } from '../outline';
import { selectorFor } from '../selector';
import { load, type Step, store } from '../stored';
import { AROUND, OWN, parse, REMOVALS, type Scene } from './edits';
import { PageWriter, STYLES } from './pages';
import { Random } from './random';

export interface Trial {
  seed: number;
  edits: string[];
  /** `found` and `lost` are for an element that still exists. `gone` is the correct result for a removed element. */
  outcome: 'found' | 'lost' | 'gone' | 'wrong';
  pinned: string;
  answer: string;
  /** The stored pin's length as JSON. */
  bytes: number;
}

export const outlineOf = (page: Document) => new Outline(page, () => false);
const excerpt = (element?: Element | null) => element?.outerHTML.replace(/\s+/g, ' ').slice(0, 160) ?? '';

type StoredPin = Pick<Pin, 'selector' | 'anchor'>;

/** What a pin on `element` stores, as it comes back from disk. */
export function pin(element: Element, outline = outlineOf(document)): StoredPin {
  const step: Step = { selector: selectorFor(element), fingerprint: fingerprintOf(outline, element) };
  return JSON.parse(JSON.stringify(store({ steps: [step] })));
}

export function find(stored: StoredPin, page = document, outline = outlineOf(page)): Element | undefined {
  const step = load({ ...stored, url: location.href }).steps[0] as Step;
  return (confirmBySelector(page, step) ?? (step.fingerprint && locate(outline, step.fingerprint)))?.element;
}

export function trial(seed: number): Trial {
  const random = new Random(Math.imul(seed, 0x9e3779b1));
  const writer = new PageWriter(random, random.one(STYLES));
  const page = parse(writer.page());
  document.body.replaceChildren(page);
  // Most comments are about the page's own content, not its header or footer.
  const target = random.one([...page.querySelectorAll(random.next() < 0.85 ? 'main *' : ':is(header,footer) *')]);
  const scene: Scene = { random, writer, page, target };
  const stored = pin(target);
  const pinned = excerpt(target);
  if (document.querySelectorAll(stored.selector).length !== 1 || !target.matches(stored.selector)) {
    throw new Error(`seed ${seed}: ${stored.selector} is not ${pinned} alone`);
  }

  const edits: string[] = [];
  const apply = (table: typeof OWN, count: number) => {
    const wanted = edits.length + count;
    for (const [name, edit] of random.shuffled(Object.entries(table))) {
      if (edits.length < wanted && edit(scene) !== false) edits.push(name);
    }
  };
  const removes = random.next() < 0.3;
  apply(AROUND, random.between(0, 2));
  if (removes) apply(REMOVALS, 1);
  else apply(OWN, random.next() < 0.25 ? 2 : 1);

  const answer = find(stored);
  const truth = scene.target.isConnected ? scene.target : undefined;
  const outcome = answer ? (answer === truth ? 'found' : 'wrong') : truth ? 'lost' : 'gone';
  return { seed, edits, outcome, pinned, answer: excerpt(answer), bytes: JSON.stringify(stored).length };
}
