// What cmd/e2e's anchor tests call in the browser.
import { selectorFor } from '../selector';
import { find, pin, trial } from './corpus';

/** Shows `html`, and gives its element with the attribute `it`, which is removed first. */
function show(html: string): Element | undefined {
  document.body.setHTMLUnsafe(html);
  const roots = [document, ...[...document.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  const [it] = roots.flatMap((root) => root.querySelector('[it]') ?? []);
  it?.removeAttribute('it');
  return it;
}

const anchors = {
  trials: (first: number, count: number) => Array.from({ length: count }, (_, i) => trial(first + i)),

  selector(html: string) {
    const it = show(html) as Element;
    const selector = selectorFor(it);
    const matches = (it.getRootNode() as ParentNode).querySelectorAll(selector);
    return { selector, alone: matches.length === 1 && matches[0] === it };
  },

  /** The markup of what was expected and of what was found, or nothing if they are the same element. */
  follow(before: string, after: string): string {
    const stored = pin(show(before) as Element);
    const wanted = show(after);
    const found = find(stored);
    return found === wanted ? '' : `found ${found?.outerHTML ?? 'nothing'}, want ${wanted?.outerHTML ?? 'nothing'}`;
  },
};

Object.assign(globalThis, { anchors });
