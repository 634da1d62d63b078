// A document or shadow root, read once into the form that fingerprints are made from and matched against.
import { secret } from './secret';
import { cut, gistHash, labelHash, oneLine } from './text';
import { KEPT } from './weights';

/** Tells the bar's own element, which is no part of the page. */
export type Ignore = (element: Element) => boolean;

/** An element, and the run of the outline's labels that lie inside it. */
export interface Entry {
  element: Element;
  tag: string;
  /** How its text starts. */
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

/** Not `children`, which on a booking form is the field of that name. */
export function elementsIn(parent: ParentNode): Element[] {
  const elements = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) elements.push(child);
  return elements;
}

const UNSEEN = /^(head|script|style|template|noscript|link|meta)$/;
/** What names an element that has no words, best first. A field's value is not among them: it may be a secret. */
const NAMES = ['aria-label', 'alt', 'placeholder', 'title', 'name', 'src', 'href', 'd'];
const MAX_MASKED = 2000;

function nameOf(element: Element): string | undefined {
  if (!element.hasAttributes()) return undefined;
  const fixedValue = element.matches('input:is([type=radio],[type=checkbox],[type=submit],[type=button])');
  const names = fixedValue ? ['value', ...NAMES] : NAMES;
  const name = names.map((one) => element.getAttribute(one)).find(Boolean);
  // A picture that is written into its address can be megabytes long.
  return name ? secret.mask(name.slice(-MAX_MASKED), MAX_MASKED).slice(-KEPT.text) : undefined;
}

/** Fingerprints store labels, so those hold no secret. The page's labels are masked alike when they are compared. */
function labelFor(words: string, parent: Node): string {
  // Reading the style of every text's element would be slow, and what is drawn as dots is one word.
  const isDots = /^\S{6,}$/.test(words) && parent instanceof Element && secret.isMasked(parent);
  return isDots ? '***' : cut(secret.mask(words, KEPT.text), KEPT.text);
}

const hidesItsText = (element: Element) =>
  element.localName === 'textarea' || (element.hasAttribute('contenteditable') && secret.inText(element));

type Enter = (element: Element) => () => void;

/**
 * Appends the labels in `node` until there are `limit`: each text node's words, and the name of each element that has
 * none. `enter` is told of every element of the same root, and what it returns is called after the element's labels.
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
  /** All that can be read, in order. Text that is hidden counts: it is cheaper, and the same at every width. */
  readonly labels: string[] = [];
  readonly entries: Entry[] = [];
  /** The labels' hashes, between two that stand for the edges: label `i` is at `i + 1`. */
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

  /** Where the labels with this hash are. The edges are at -1 and just past the last. */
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

/** The entry and those around it, innermost first. */
export const ancestry = (entry: Entry | undefined): Entry[] => (entry ? [entry, ...ancestry(entry.parent)] : []);

/** The entry and all inside it, in order. */
export const subtree = (entry: Entry): Entry[] => [entry, ...entry.children.flatMap(subtree)];

export const areNested = (a: Entry, b: Entry) => a.element.contains(b.element) || b.element.contains(a.element);

/** Leaves out those whose parent is there too, so that a link and the list item around it count once. */
export function outermost(entries: Entry[]): Entry[] {
  const all = new Set<Entry | undefined>(entries);
  return entries.filter(({ parent }) => !all.has(parent));
}
