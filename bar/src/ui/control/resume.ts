// Passes two values from one document to the next through session storage. They are needed before the page's first
// scripts run, and the session's response comes later than that.
import { intercept } from '../../intercept';
import { BAR_HEIGHT } from '../../protocol';

const KEY = 'gloss-bar';

/**
 * `typing` is whether the reviewer was typing, so that keys pressed during the load are kept. `covered` is how much of
 * the page the bar covered. The browser restores the scroll position relative to an element, so a different inset would
 * shift it.
 */
type Facts = [typing: boolean, covered: number];

const USUAL: Facts = [false, BAR_HEIGHT];

/** Stores facts for the next document, unless they are the defaults. Returns the facts that were stored before. */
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

/**
 * Returns the facts that the previous document stored, and stores `facts()` when this one unloads. They are removed
 * before the page's scripts can read them.
 */
export function carryOver(facts: () => Facts): Facts {
  intercept(
    ['pagehide', 'pageshow'],
    ({ isTrusted, type }) => isTrusted && swap(type === 'pagehide' ? facts() : USUAL),
  );
  return swap(USUAL);
}
