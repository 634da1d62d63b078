import { digestOf } from '../../anchor/fingerprint';
import { isDistinctive, type Match } from '../../anchor/locate';
import type { Target } from '../../anchor/stored';
import { FRAMES, type Root, type Tree } from '../dom/tree';

/** Looks for one step of a target in a root. */
export type Finder = (root: Root, step: Target['steps'][number]) => Match | undefined;

interface Link extends Match {
  root: Root;
  digest: string;
  /** From the root down to the element: each node's place among its siblings, and how many they were. */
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
    readonly target: Target,
  ) {}

  /** The element, or its frame, if every step was found. */
  get end(): Element | undefined {
    const last = this.#links.at(-1)?.element;
    return last && (this.#links.length === this.target.steps.length || last.matches(FRAMES)) ? last : undefined;
  }

  /** What is left for the frame at the end to find. */
  get remaining(): Target | undefined {
    const steps = this.target.steps.slice(this.#links.length);
    return this.end && steps.length > 0 ? { ...this.target, steps } : undefined;
  }

  /** The host whose shadow root has not been entered. */
  get host(): Element | undefined {
    return this.end ? undefined : this.#links.at(-1)?.element;
  }

  /** Whether each element is still there and says what it said. A list may have given its node to another row. */
  isIntact(): boolean {
    return this.#links.every(
      ({ element, record, digest }) =>
        element.isConnected && record.contains(element) && digestOf(element, record) === digest,
    );
  }

  /** Switches to a copy that has replaced the element where it stood, as on a page that redraws itself from markup. */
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

  /** Whether it may be shown until it can be checked: its words have changed, but it is still in its own record. */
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

  /** Follows the target from the document down, as far as `find` gets. */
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
