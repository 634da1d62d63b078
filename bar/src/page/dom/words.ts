// Reads an element's text as it is in the source, and finds the text nodes that hold it.
import { secret } from '../../anchor/secret';
import { oneLine } from '../../anchor/text';
import type { Tree } from './tree';

/** Part of a text node. `startsLine` says that a line break or the edge of a block comes before it. */
export interface Run {
  node: Text;
  start: number;
  end: number;
  startsLine?: boolean;
}

/** A run's text, with white space collapsed, in `words`. `before` and `after` are the rest of the node's text. */
export interface Piece {
  node: Text;
  before: string;
  words: string;
  after: string;
}

/** Fonts that draw a word, such as "delete", as an icon. */
const ICON_FONT = /^"?(material (icons|symbols)|font ?awesome|[^,]*\bicons?\b)/i;

export const isField = (element: Element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

export const wholeRun = (node: Text): Run => ({ node, start: 0, end: node.length });

/** An element's visible text, in drawing order. Icons, secrets and the content of fields are left out. */
export function runsIn(tree: Tree, element: Element): Run[] {
  const runs: Run[] = [];
  let startsLine = false;

  function visit(parent: Element) {
    const { display, visibility, fontFamily, position } = getComputedStyle(parent);
    const isForScreenReaders = position === 'absolute' && parent.clientWidth <= 1 && parent.clientHeight <= 1;
    if (display === 'none' || isForScreenReaders || parent.matches('title,desc,style,script,textarea,select')) return;
    const breaksLine = !/^(inline|contents)/.test(display) || parent.localName === 'br';
    startsLine ||= breaksLine;
    const slotted = parent instanceof HTMLSlotElement ? parent.assignedNodes() : [];
    for (const node of slotted.length > 0 ? slotted : (tree.shadow(parent) ?? parent).childNodes) {
      if (node instanceof Element && !tree.owns(node)) visit(node);
      if (!(node instanceof Text) || visibility !== 'visible' || ICON_FONT.test(fontFamily)) continue;
      if (secret.inText(parent)) continue;
      runs.push({ ...wholeRun(node), startsLine });
      startsLine = false;
    }
    startsLine ||= breaksLine;
  }

  visit(element);
  return runs;
}

/** Splits runs into pieces. Concatenating the pieces' `words` gives the text on one line. */
export function piecesOf(runs: Run[]): Piece[] {
  const pieces: Piece[] = [];
  let spaced = false;
  for (const { node, start, end, startsLine } of runs) {
    const text = node.data.slice(start, end);
    const words = oneLine(text);
    spaced ||= Boolean(startsLine) || (!words && text !== '');
    if (!words) continue;
    const [first, last] = [end - text.trimStart().length, start + text.trimEnd().length];
    const piece = { node, before: node.data.slice(0, first), words, after: node.data.slice(last) };
    const previous = pieces.at(-1);
    // Give the space between two pieces to the piece whose node contains it, so that an edit can remove the space.
    if (previous && (spaced || previous.after)) Object.assign(previous, { words: `${previous.words} `, after: '' });
    else if (previous && piece.before) Object.assign(piece, { before: '', words: ` ${words}` });
    pieces.push(piece);
    spaced = false;
  }
  return pieces;
}

/** All of an element's words on one line, before any `text-transform`. The caller masks them. */
export function wordsOf(tree: Tree, element: Element): string {
  if (secret.inText(element)) return '';
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
  if (isField(element)) {
    const hasWords = !/^(checkbox|radio|range|color|file|hidden|image)$/.test(element.type);
    return hasWords ? oneLine(element.value || element.placeholder) : '';
  }
  return piecesOf(runsIn(tree, element))
    .map(({ words }) => words)
    .join('');
}

/** The parts of `runs` that hold a quote, after `skipped` earlier matches. White space is ignored. */
export function runsOfQuote(runs: Run[], quote: string, skipped = 0): Run[] {
  const letters = runs.flatMap((run) => [...run.node.data.matchAll(/\S/g)].map(({ index }) => ({ run, index })));
  const sought = quote.replace(/\s/g, '');
  const around = letters
    .map(({ run, index }) => run.node.data[index])
    .join('')
    .split(sought);
  if (around.length < skipped + 2) return [];
  const start = around.slice(0, skipped + 1).join(sought).length;
  const [first, last] = [letters[start], letters[start + sought.length - 1]];
  if (!first || !last) return [];
  return runs.slice(runs.indexOf(first.run), runs.indexOf(last.run) + 1).map((run) => ({
    ...run,
    start: run === first.run ? first.index : run.start,
    end: run === last.run ? last.index + 1 : run.end,
  }));
}
