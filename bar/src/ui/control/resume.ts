// Carries two facts from a document to the next. The session's answer comes only after the page's first scripts, too late
// for either. Session storage can be read before them.
import { intercept } from '../../intercept';
import { BAR_HEIGHT } from '../../protocol';

const KEY = 'gloss-bar';

/**
 * Whether the reviewer was typing, so that keys pressed during the load are kept. And how much of the page the bar covered:
 * the browser restores the scroll position by an element's place, and would be off by any difference.
 */
type Facts = [typing: boolean, covered: number];

const USUAL: Facts = [false, BAR_HEIGHT];

/** Leaves facts for the next document, unless they are the usual ones. Gives those that were there. */
function swap(facts: Facts): Facts {
  try {
    const was = sessionStorage.getItem(KEY);
    if (facts[0] || facts[1] !== BAR_HEIGHT) sessionStorage.setItem(KEY, JSON.stringify(facts));
    else sessionStorage.removeItem(KEY);
    const [typing, covered] = was ? JSON.parse(was) : USUAL;
    return [typing, covered | 0];
  } catch {
    return USUAL; // A sandboxed page has no storage. Its bar catches up when the draft arrives.
  }
}

/** What the last document's `facts` gave as it went. They are gone before the page's scripts could find them. */
export function handOn(facts: () => Facts): Facts {
  intercept(
    ['pagehide', 'pageshow'],
    ({ isTrusted, type }) => isTrusted && swap(type === 'pagehide' ? facts() : USUAL),
  );
  return swap(USUAL);
}
