// Carries one fact from a document to the next: that the reviewer was typing. The session's answer comes only after the
// page's first scripts, too late for the keys pressed meanwhile. Session storage can be read before them.
import { intercept } from '../../intercept';

const KEY = 'gloss-typing';

/** Leaves the flag for the next document, or takes it away. Gives what it was before. */
function swapFlag(typing: boolean): boolean {
  try {
    const was = sessionStorage.getItem(KEY) !== null;
    if (typing) sessionStorage.setItem(KEY, '');
    else sessionStorage.removeItem(KEY);
    return was;
  } catch {
    return false; // A sandboxed page has no storage. Its box gets the focus when the draft arrives.
  }
}

/** Whether the last document went while `isTyping`. The flag is gone before the page's scripts could find it. */
export function handOnTyping(isTyping: () => boolean): boolean {
  intercept(['pagehide', 'pageshow'], ({ isTrusted, type }) => {
    if (isTrusted) swapFlag(type === 'pagehide' && isTyping());
  });
  return swapFlag(false);
}
