import { digestOf } from '../../anchor/fingerprint';
import { isDistinctive, type Match } from '../../anchor/locate';
import type { AnchorPath } from '../../anchor/stored';
import { FRAMES, type Root, type Tree } from '../dom/tree';

/** Searches a document or shadow root for one step of a target. */
export type Finder = (root: Root, step: AnchorPath['steps'][number]) => Match | undefined;

interface Link extends Match {
  root: Root;
  digest: string;
  /** For each node from the root down to the element: its index among its siblings, and the number of siblings. */
  positions: [number, number][];
}

function positionsOf(node: Node): Link['positions'] {
  const parent = node.parentNode;
  if (!parent) return [];
  const siblings: Node[] = [...parent.childNodes];
  return [...positionsOf(parent), [siblings.indexOf(node), siblings.length]];
}

/** The path to one pin's element in this document: through shadow hosts, to the element or to the frame that has it. */
export class ElementPath {
  #links: Link[] = [];
  /** A thorough search has been made since the page last changed. */
  searched = false;
  /** The last thorough search found nothing. */
  lost = false;

  constructor(
    private readonly tree: Tree,
    readonly target: AnchorPath,
  ) {}

  /** The element, or its frame, if every step was found. */
  get end(): Element | undefined {
    const last = this.#links.at(-1)?.element;
    return last && (this.#links.length === this.target.steps.length || last.matches(FRAMES)) ? last : undefined;
  }

  /** The remaining steps, which the frame at the end of the path must resolve. */
  get remaining(): AnchorPath | undefined {
    const steps = this.target.steps.slice(this.#links.length);
    return this.end && steps.length > 0 ? { ...this.target, steps } : undefined;
  }

  /** The host whose shadow root has not been entered. */
  get host(): Element | undefined {
    return this.end ? undefined : this.#links.at(-1)?.element;
  }

  /**
   * Whether each element is still connected and has the same content. A list may have reused a node for another row.
   */
  isIntact(): boolean {
    return this.#links.every(
      ({ element, record, digest }) =>
        element.isConnected && record.contains(element) && digestOf(element, record) === digest,
    );
  }

  /** Switches to an identical element in the same position, as when a page re-renders itself from markup. */
  reattach(): boolean {
    const link = this.#links.at(-1);
    const fingerprint = this.target.steps[this.#links.length - 1]?.fingerprint;
    if (!link || link.element.isConnected || !fingerprint || !isDistinctive(fingerprint)) return false;
    const copy = link.positions.reduce<Node | undefined>((parent, [index, count]) => {
      return parent?.childNodes.length === count ? parent.childNodes[index] : undefined;
    }, link.root);
    if (!(copy instanceof Element)) return false;
    let record = copy;
    for (let at = link.element; at !== link.record && at.parentElement; at = at.parentElement) {
      record = record.parentElement ?? record;
    }
    if (digestOf(copy, record) !== link.digest) return false;
    Object.assign(link, { element: copy, record });
    return this.isIntact();
  }

  /**
   * Whether the marker can stay until the next search: the element's text has changed, but it is still in the same
   * record.
   */
  isLikely(): boolean {
    return this.#links.every(({ element, record }, i) => {
      const fingerprint = this.target.steps[i]?.fingerprint;
      const title = fingerprint?.record?.keyLabels[0];
      return element.isConnected && (title ? record.textContent?.includes(title) : !fingerprint?.listed);
    });
  }

  drop(): void {
    this.#links = [];
  }

  /** Resolves the target's steps from the document down, until `find` fails. */
  follow(find: Finder): void {
    this.drop();
    let root: Root | undefined = document;
    for (const step of this.target.steps) {
      const match: Match | undefined = root && find(root, step);
      if (!root || !match) return;
      this.#links.push({
        ...match,
        root,
        digest: digestOf(match.element, match.record),
        positions: positionsOf(match.element),
      });
      root = this.tree.shadow(match.element);
    }
  }
}
