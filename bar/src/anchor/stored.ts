// What a pin stores to find its element again. Stored pins outlive releases: add keys freely, but raise VERSION, and
// keep reading the old one, if the meaning of a key changes.
import type { Box, Pin } from '../protocol';
import type { Fingerprint } from './fingerprint';
import type { RecordFingerprint } from './record';

const VERSION = 1;

/** One element on the way to a pin's: a frame, a shadow host or, last, the element itself. */
export interface Step {
  selector: string;
  fingerprint?: Fingerprint;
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

/** The stored names of those keys of a fingerprint, and of its record, that the code calls something else. */
const TO_STORED: Record<string, string> = {
  record: 'home',
  keyLabels: 'witnesses',
  neighbours: 'fence',
  maxShared: 'rival',
  maxSimilarity: 'near',
  onlyOfKind: 'sole',
  onlyOfTag: 'soleTag',
  lookAlikes: 'others',
  uniqueText: 'lone',
  twinDifferences: 'tells',
  digest: 'print',
} satisfies { [Key in keyof (Fingerprint & RecordFingerprint)]?: string };
const FROM_STORED = Object.fromEntries(Object.entries(TO_STORED).map(([name, stored]) => [stored, name]));

function renameKeys(from: object, names: Record<string, string>): object {
  const entries = Object.entries(from).map(([key, value]) => {
    const isRecord = value && (key === 'record' || key === TO_STORED.record);
    return [names[key] ?? key, isRecord ? renameKeys(value, names) : value];
  });
  return Object.fromEntries(entries);
}

const restore = (stored?: object | null) => (stored ? (renameKeys(stored, FROM_STORED) as Fingerprint) : undefined);

interface Anchor {
  v: number;
  /** Each step's fingerprint, with its keys as stored. */
  marks: (object | undefined)[];
  /** Each step's `url`, if any step is in a frame. */
  urls?: (string | undefined)[];
  part?: Part;
}

/** The keys of a pin that say which element it is on. */
export type Locator = Pick<Pin, 'selector' | 'within' | 'anchor'>;

export function store({ steps, part }: Target): Locator {
  const within = steps.map(({ selector }) => selector);
  const selector = within.pop() ?? '';
  const anchor: Anchor = {
    v: VERSION,
    marks: steps.map(({ fingerprint }) => fingerprint && renameKeys(fingerprint, TO_STORED)),
    part,
  };
  if (steps.some(({ url }) => url)) anchor.urls = steps.map(({ url }) => url);
  return { selector, ...(within.length > 0 && { within }), anchor };
}

export function load(pin: Locator & { url?: string }): Target {
  const anchor = pin.anchor as Anchor | undefined;
  const known = anchor?.v === VERSION ? anchor : undefined;
  const steps = [...(pin.within ?? []), pin.selector].map((selector, i) => ({
    selector,
    fingerprint: restore(known?.marks[i]),
    url: i === 0 ? pin.url : known?.urls?.[i],
  }));
  return { steps, part: known?.part };
}
