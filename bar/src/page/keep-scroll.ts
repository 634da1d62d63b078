// Restores the reviewer's scroll positions after the reloads that show the agent's new code. The browser restores only
// the document's position, and only if the content is present when the page has loaded.
import { isLoaded } from '../document';
import { intercept } from '../intercept';
import type { Box } from '../protocol';
import { centre, intersect } from './dom/box';
import type { Owns } from './surface';

const KEY = 'gloss-scroll';
/** How long to wait for the content to appear. */
const CONTENT_TIMEOUT_MS = 30_000;
/** A scroll to the top this soon after the content changes size is treated as part of the page's loading. */
const RESET_MS = 500;
/** The minimum intersection over union for a pane's old and new boxes to count as the same pane. */
const SAME_PANE = 0.6;

interface Position {
  /**
   * Absent for the document. A pane is identified by its id or screen position, because the agent may have changed its
   * tag or classes.
   */
  pane?: { id: string | null; box: Box };
  x: number;
  y: number;
  /** Its scrollHeight. */
  height: number;
}

const currentPage = () => location.pathname + location.hash.replace(/\?.*/, '');
const area = (box: Box | null) => (box ? box.width * box.height : 0);
const inSight = (element: Element) =>
  intersect(element.getBoundingClientRect(), { x: 0, y: 0, width: innerWidth, height: innerHeight });

/** The document's position, then those of the panes in sight, outermost first. */
function readPositions(owns: Owns): Position[] {
  const positions: Position[] = [];
  function read(root: Document | ShadowRoot) {
    for (const element of root.querySelectorAll('*')) {
      const { scrollLeft: x, scrollTop: y } = element;
      if ((x || y) && !owns(element)) {
        const at = { x, y, height: element.scrollHeight };
        const box = inSight(element);
        if (element === document.scrollingElement) positions.push(at);
        else if (box) positions.push({ ...at, pane: { id: element.getAttribute('id'), box } });
      }
      if (element.shadowRoot) read(element.shadowRoot);
    }
  }
  read(document);
  return positions;
}

function findScroller({ pane }: Position): Element | null | undefined {
  if (!pane) return document.scrollingElement;
  const scrolls = (one: Element | null) =>
    !!one &&
    (one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth) &&
    /auto|scroll/.test(getComputedStyle(one).overflow);
  const named = pane.id ? document.getElementById(pane.id) : null;
  if (named) return scrolls(named) ? named : undefined;

  const { x, y } = centre(pane.box);
  const under = (root: Document | ShadowRoot): Element[] =>
    root
      .elementsFromPoint(x, y)
      .filter((one) => one.getRootNode() === root)
      .flatMap((one) => (one.shadowRoot ? [...under(one.shadowRoot), one] : one));
  return under(document).find((one) => {
    const box = scrolls(one) ? inSight(one) : null;
    const shared = area(box && intersect(box, pane.box));
    return shared / (area(box) + area(pane.box) - shared) > SAME_PANE;
  });
}

/** Brings one scroller back to its position, as far as its content allows at each step. */
class Restorer {
  arrived = false;
  /** The scroller's state after the last step. */
  #last?: { element: Element; left: number; top: number; width: number; height: number };
  #resizedAt = 0;

  constructor(readonly position: Position) {}

  /** Returns false, to stop restoring, once the browser, the page or the reviewer has scrolled somewhere else. */
  step(): boolean {
    const { pane, x, y, height: fullHeight } = this.position;
    // Scrolling the document before it has loaded would cancel the browser's own scroll restoration, which also follows
    // content that has moved.
    if (!pane && !isLoaded()) return true;
    const last = this.#last?.element.isConnected ? this.#last : undefined;
    const element = last?.element ?? findScroller(this.position);
    if (!element) return true;

    const { scrollLeft: left, scrollTop: top, scrollWidth: width, scrollHeight: height } = element;
    const isResized = width !== last?.width || height !== last.height;
    if (isResized) this.#resizedAt = performance.now();
    const isUnmoved = left === last?.left && top === last.top;
    if (isUnmoved && !isResized) return true;

    const isThere = () => Math.abs(element.scrollLeft - x) + Math.abs(element.scrollTop - y) < 2;
    const isReset = !left && !top && performance.now() - this.#resizedAt < RESET_MS;
    const isCutShort = isResized && top < y && top >= height - element.clientHeight - 1;
    // Scroll anchoring moves the position when content is added above the visible area.
    const isPushed = isResized && !!last && last.height < fullHeight;
    if (!(isUnmoved || isThere() || isReset || isCutShort || isPushed)) return false;
    if (!isThere()) element.scrollTo({ left: x, top: y, behavior: 'instant' });
    this.#last = { element, left: element.scrollLeft, top: element.scrollTop, width, height };
    this.arrived = isThere();
    return true;
  }
}

/**
 * Returns the positions that the previous document saved, if this document is a reload of it. They are removed from
 * storage before the page's scripts can see them.
 */
function takePositions(): Position[] {
  try {
    const [page, positions] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
    sessionStorage.removeItem(KEY);
    const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return page === currentPage() && entry?.type === 'reload' && Array.isArray(positions) ? positions : [];
  } catch {
    return []; // A sandboxed page has no storage.
  }
}

/**
 * Call this when the script starts. Positions are saved only while the code is changing; the browser handles other
 * reloads.
 */
export function keepScroll(owns: Owns, isCodeChanging: () => boolean): void {
  const page = currentPage();
  let restorers = takePositions().map((position) => new Restorer(position));
  const isWaiting = () => performance.now() < CONTENT_TIMEOUT_MS;

  function restore() {
    if (currentPage() !== page) restorers = [];
    restorers = restorers.filter((restorer) => restorer.step());
    if (restorers.length > 0 && isWaiting()) requestAnimationFrame(restore);
  }
  if (restorers.length > 0) requestAnimationFrame(restore);

  intercept(['wheel', 'touchstart', 'pointerdown', 'keydown'], ({ isTrusted, target }) => {
    // Input in the page stops all restoring. Input in the bar stops only the restorers that have arrived, because the
    // bar may then scroll to a comment.
    if (isTrusted) restorers = restorers.filter(({ arrived }) => owns(target) && !arrived);
  });
  intercept(['pagehide'], ({ isTrusted, persisted }) => {
    // A dev server can reload the page again straight away.
    if (!isTrusted || persisted || !(isCodeChanging() || (restorers.length > 0 && isWaiting()))) return;
    // If the agent broke the page and the content never appeared, keep the earlier positions for the next reload.
    const isUnfinished = restorers.some(({ arrived }) => !arrived);
    const positions = isUnfinished ? restorers.map(({ position }) => position) : readPositions(owns);
    try {
      if (positions.length > 0) sessionStorage.setItem(KEY, JSON.stringify([currentPage(), positions]));
    } catch {
      // The page is sandboxed, or the storage is full.
    }
  });
}
