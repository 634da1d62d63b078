// What a pin stores to find its element again. Stored pins outlive releases: add keys freely, but if a key's name or
// meaning changes, raise VERSION and migrate the stored ones in sessions/home/migrate.go, with a new `currentRevision`.
import type { Box, Pin } from '../protocol';
import type { Fingerprint } from './fingerprint';

const VERSION = 2;

/** One element on the path to a pinned element: a frame, a shadow host or, last, the element itself. */
export interface Step {
  selector: string;
  fingerprint?: Fingerprint;
  /** The document's URL at the pick. Set only on the first step in each document. */
  url?: string;
}

/** The piece of an element that a pin is about. */
export type Part =
  /** The quoted text, and how many times the same text occurs earlier in the element. */
  | { quote: string; nth: number }
  /** An area, from the element's top left, when the element was `width` wide. */
  | { area: Box; width: number };

/** All that is needed to find an element, or a part of one, again. */
export interface AnchorPath {
  steps: Step[];
  part?: Part;
}

interface Anchor {
  v: number;
  /** The fingerprint of each step. JSON turns a missing fingerprint into null. */
  fingerprints: (Fingerprint | null | undefined)[];
  /** Each step's `url`, if any step is in a frame. */
  urls?: (string | undefined)[];
  part?: Part;
}

/** The keys of a pin that say which element it is on. */
export type Locator = Pick<Pin, 'selector' | 'within' | 'anchor'>;

export function store({ steps, part }: AnchorPath): Locator {
  const within = steps.map(({ selector }) => selector);
  const selector = within.pop() ?? '';
  const anchor: Anchor = {
    v: VERSION,
    fingerprints: steps.map(({ fingerprint }) => fingerprint),
    part,
  };
  if (steps.some(({ url }) => url)) anchor.urls = steps.map(({ url }) => url);
  return { selector, ...(within.length > 0 && { within }), anchor };
}

export function load(pin: Locator & { url?: string }): AnchorPath {
  const anchor = pin.anchor as Anchor | undefined;
  const known = anchor?.v === VERSION ? anchor : undefined;
  const steps = [...(pin.within ?? []), pin.selector].map((selector, i) => ({
    selector,
    fingerprint: known?.fingerprints[i] ?? undefined,
    url: i === 0 ? pin.url : known?.urls?.[i],
  }));
  return { steps, part: known?.part };
}
