// An outline lists the elements and labels (texts and names) of a document or shadow root. It is read once, and then
// used to create and match fingerprints.
import { secret } from './secret';
import { cut, gistHash, labelHash, oneLine } from './text';
import { KEPT } from './weights';

/** Returns true for the bar's own element, which is not part of the page. */
export type Ignore = (element: Element) => boolean;

/** An element, and the range of the outline's labels that are inside it. */
export interface Entry {
  element: Element;
  tag: string;
  /** The start of the element's text. */
  text: string;
  parent?: Entry;
  children: Entry[];
  start: number;
  end: number;
  /** The first label of the last heading before it. */
  heading?: string;
}

/** For some parents, the first and last child to read. It bounds the cost of outlining a large page. */
export type Excerpt = Map<Node, [first: ChildNode, last: ChildNode]>;

/** Avoids `parent.children`, because a form field named "children" hides that property. */
export function elementsIn(parent: ParentNode): Element[] {
  const elements = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) elements.push(child);
  return elements;
}

const UNSEEN = /^(head|script|style|template|noscript|link|meta)$/;
/** Attributes that name an element with no text, best first. A field's value is left out, because it may be secret. */
const NAMES = ['aria-label', 'alt', 'placeholder', 'title', 'name', 'src', 'href', 'd'];
const MAX_MASKED = 2000;

function nameOf(element: Element): string | undefined {
  if (!element.hasAttributes()) return undefined;
  const fixedValue = element.matches('input:is([type=radio],[type=checkbox],[type=submit],[type=button])');
  const names = fixedValue ? ['value', ...NAMES] : NAMES;
  const name = names.map((one) => element.getAttribute(one)).find(Boolean);
  // A data URL can be megabytes long, so use only its end.
  return name ? secret.mask(name.slice(-MAX_MASKED), MAX_MASKED).slice(-KEPT.text) : undefined;
}

/** Masks secrets, because fingerprints store labels. The page's labels get the same masking, so they still match. */
function labelFor(words: string, parent: Node): string {
  // Reading every text's style would be slow, so check only single words, which may be passwords drawn as dots.
  const isDots = /^\S{6,}$/.test(words) && parent instanceof Element && secret.isMasked(parent);
  return isDots ? '***' : cut(secret.mask(words, KEPT.text), KEPT.text);
}

const hidesItsText = (element: Element) =>
  element.localName === 'textarea' || (element.hasAttribute('contenteditable') && secret.inText(element));

type Enter = (element: Element) => () => void;

/**
 * Appends the labels in `node` until there are `limit`. A label is the text of a text node, or the name of an element
 * with no text. `enter` is called for each element in the same root, and its result is called after that element's
 * labels.
 */
export function readLabels(node: Node, labels: string[], limit: number, enter?: Enter, excerpt?: Excerpt) {
  const [first = node.firstChild, last] = excerpt?.get(node) ?? [];
  for (let child = first; child && labels.length < limit; child = child === last ? null : child.nextSibling) {
    if (child instanceof Element) readElement(child, labels, limit, enter, excerpt);
    else if (child instanceof Text) {
      const words = oneLine(child.data);
      if (words) labels.push(labelFor(words, node));
    }
  }
}

export function readElement(element: Element, labels: string[], limit: number, enter?: Enter, excerpt?: Excerpt) {
  const tag = element.localName;
  if (UNSEEN.test(tag)) return;
  const leave = enter?.(element);
  const start = labels.length;
  if (element.shadowRoot) readLabels(element.shadowRoot, labels, limit);
  if (!hidesItsText(element)) readLabels(element, labels, limit, enter, excerpt);
  const name = labels.length === start && nameOf(element);
  if (name) labels.push(name);
  leave?.();
}

export class Outline {
  /** All the labels, in order. Hidden text is included: that is cheaper, and gives the same labels at every width. */
  readonly labels: string[] = [];
  readonly entries: Entry[] = [];
  /** The labels' hashes, with an extra hash at each end for the page's edges: label `i` is at `i + 1`. */
  readonly hashes: string[];
  /** The innermost entry around each label. */
  readonly owners: (Entry | undefined)[] = [];
  #places?: Map<string, number[]>;
  #gists?: Set<string>;

  constructor(root: Node, ignore: Ignore, excerpt?: Excerpt) {
    const { labels } = this;
    let parent: Entry | undefined;
    let heading: string | undefined;
    const claimLabels = () => {
      while (this.owners.length < labels.length) this.owners.push(parent);
    };
    const enter: Enter = (element) => {
      claimLabels();
      const start = labels.length;
      const entry: Entry = {
        element,
        tag: element.localName,
        text: '',
        parent,
        children: [],
        start,
        end: start,
        heading,
      };
      if (!ignore(element)) {
        parent?.children.push(entry);
        this.entries.push(entry);
      }
      parent = entry;
      return () => {
        claimLabels();
        entry.end = labels.length;
        for (let i = start; i < entry.end && entry.text.length < KEPT.text; i++) {
          entry.text = cut(i === start ? `${labels[i]}` : `${entry.text} ${labels[i]}`, KEPT.text);
        }
        parent = entry.parent;
        if (/^(h[1-6]|legend|caption)$/.test(entry.tag)) heading = labels[start];
      };
    };
    readLabels(root, labels, Infinity, enter, excerpt);
    this.hashes = ['', ...labels, ''].map(labelHash);
  }

  /** The indexes of the labels with this hash. The page's edges are at -1 and `labels.length`. */
  placesOf(hashed = ''): number[] {
    this.#places ??= Map.groupBy(
      this.hashes.map((_, i) => i - 1),
      (at) => this.hashes[at + 1] as string,
    );
    return this.#places.get(hashed) ?? [];
  }

  /** Whether any label has this `gistHash`. */
  hasGist(gist: string): boolean {
    this.#gists ??= new Set([...new Set(this.labels)].map(gistHash));
    return this.#gists.has(gist);
  }

  labelsIn({ start, end }: Entry): string[] {
    return this.labels.slice(start, end);
  }
}

export const sizeOf = ({ start, end }: Entry) => end - start;

/** The entry and its ancestors, innermost first. */
export const ancestry = (entry: Entry | undefined): Entry[] => (entry ? [entry, ...ancestry(entry.parent)] : []);

/** The entry and its descendants, in document order. */
export const subtree = (entry: Entry): Entry[] => [entry, ...entry.children.flatMap(subtree)];

export const areNested = (a: Entry, b: Entry) => a.element.contains(b.element) || b.element.contains(a.element);

/** Removes entries whose parent is also in the list, so that a link and the list item around it count once. */
export function outermost(entries: Entry[]): Entry[] {
  const all = new Set<Entry | undefined>(entries);
  return entries.filter(({ parent }) => !all.has(parent));
}
