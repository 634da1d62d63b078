// What a pin stores to find its element again. Stored pins outlive releases: add keys freely, but raise VERSION, and
// keep reading the old one, if the meaning of a key changes.
import type { Box, Pin } from '../protocol';
import type { Mark } from './mark';

const VERSION = 1;

/** One element on the way to a pin's: a frame, a shadow host or, last, the element itself. */
export interface Step {
  selector: string;
  mark?: Mark;
  /** On the first step in each document: the address that it had. */
  url?: string;
}

/** The piece of an element that a pin is about. */
export type Part =
  /** The words, and how often they stand in the element before. */
  | { quote: string; nth: number }
  /** An area, from the element's top left, when the element was `width` wide. */
  | { area: Box; width: number };

export interface Target {
  steps: Step[];
  part?: Part;
}

interface Anchor {
  v: number;
  marks: (Mark | undefined)[];
  /** Each step's, where it is in a frame. */
  urls?: (string | undefined)[];
  part?: Part;
}

/** The keys of a pin that say which element it is on. */
export function store({ steps, part }: Target): Pick<Pin, 'selector' | 'within' | 'anchor'> {
  const within = steps.map(({ selector }) => selector);
  const selector = within.pop() ?? '';
  const anchor: Anchor = { v: VERSION, marks: steps.map(({ mark }) => mark), part };
  if (steps.some(({ url }) => url)) anchor.urls = steps.map(({ url }) => url);
  return { selector, ...(within.length > 0 && { within }), anchor };
}

export function load(pin: Pin): Target {
  const anchor = pin.anchor as Anchor | undefined;
  const known = anchor?.v === VERSION ? anchor : undefined;
  const steps = [...(pin.within ?? []), pin.selector].map((selector, i) => ({
    selector,
    mark: known?.marks[i],
    url: i === 0 ? pin.url : known?.urls?.[i],
  }));
  return { steps, part: known?.part };
}
