// Keeps the reviewer's scroll positions through the reloads that show the agent's new code. The browser does that only
// for the document itself, and only if its content is there by the time it has loaded.
import { isLoaded } from '../document';
import { intercept } from '../intercept';
import type { Box } from '../protocol';
import { centre, intersect } from './dom/box';
import type { Owns } from './surface';

const KEY = 'gloss-scroll';
/** How long the content is waited for. */
const PATIENCE_MS = 30_000;
/** A page that scrolls to its top this soon after drawing its content does so as part of loading. */
const RESET_MS = 500;
/** The share of their joint area that a pane's old and new boxes must have in common. */
const SAME_PANE = 0.6;

interface Position {
  /** Absent for the document. A pane is known by its id or its place on screen, since the agent may have changed its tag or classes. */
  pane?: { id: string | null; box: Box };
  x: number;
  y: number;
  /** Its scrollHeight. */
  height: number;
}

const pageNow = () => location.pathname + location.hash.replace(/\?.*/, '');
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
  /** The scroller as the last step left it. */
  #last?: { element: Element; left: number; top: number; width: number; height: number };
  #resizedAt = 0;

  constructor(readonly position: Position) {}

  /** False once the browser, the page or the reviewer has put the scroller somewhere else, where it is then left. */
  step(): boolean {
    const { pane, x, y, height: fullHeight } = this.position;
    // Scrolling the document sooner would cancel the browser's own attempt, which also follows content that has moved.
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
    // The browser moves a scroller along when content arrives above what is in sight.
    const isPushed = isResized && !!last && last.height < fullHeight;
    if (!(isUnmoved || isThere() || isReset || isCutShort || isPushed)) return false;
    if (!isThere()) element.scrollTo({ left: x, top: y, behavior: 'instant' });
    this.#last = { element, left: element.scrollLeft, top: element.scrollTop, width, height };
    this.arrived = isThere();
    return true;
  }
}

/** What the last document left, if this one is its reload. It is gone before the page's scripts could find it. */
function takePositions(): Position[] {
  try {
    const [page, positions] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
    sessionStorage.removeItem(KEY);
    const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return page === pageNow() && entry?.type === 'reload' && Array.isArray(positions) ? positions : [];
  } catch {
    return []; // A sandboxed page has no storage.
  }
}

/** Call it while the script first runs. A reload at any other time than while the code is changing is left to the browser. */
export function keepScroll(owns: Owns, isCodeChanging: () => boolean): void {
  const page = pageNow();
  let restorers = takePositions().map((position) => new Restorer(position));
  const isWaiting = () => performance.now() < PATIENCE_MS;

  function restore() {
    if (pageNow() !== page) restorers = [];
    restorers = restorers.filter((restorer) => restorer.step());
    if (restorers.length > 0 && isWaiting()) requestAnimationFrame(restore);
  }
  if (restorers.length > 0) requestAnimationFrame(restore);

  intercept(['wheel', 'touchstart', 'pointerdown', 'keydown'], ({ isTrusted, target }) => {
    // Using the bar is no move, though the bar may then scroll to a comment.
    if (isTrusted) restorers = restorers.filter(({ arrived }) => owns(target) && !arrived);
  });
  intercept(['pagehide'], ({ isTrusted, persisted }) => {
    // A dev server can reload the page again straight away.
    if (!isTrusted || persisted || !(isCodeChanging() || (restorers.length > 0 && isWaiting()))) return;
    // A page that the agent broke never had the content.
    const isOwed = restorers.some(({ arrived }) => !arrived);
    const positions = isOwed ? restorers.map(({ position }) => position) : readPositions(owns);
    try {
      if (positions.length > 0) sessionStorage.setItem(KEY, JSON.stringify([pageNow(), positions]));
    } catch {
      // As above, or the storage is full.
    }
  });
}
