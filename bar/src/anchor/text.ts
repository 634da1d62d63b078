// Cutting and comparing words.
import { LIKENESS } from './weights';

const MAX_CACHED = 2000;

/** Caches the results of a pure function, because a search passes it the same few texts thousands of times. */
export function cached<T>(work: (text: string) => T): typeof work {
  const answers = new Map<string, T>();
  return (text) => {
    if (answers.size > MAX_CACHED) answers.clear();
    if (!answers.has(text)) answers.set(text, work(text));
    return answers.get(text) as T;
  };
}

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Truncates a text without splitting a surrogate pair. */
export const cut = (text: string, length: number) =>
  text.length <= length ? text : [...text.slice(0, 2 * length)].slice(0, length).join('');

/** A hash of up to five characters (FNV-1a). Stored fingerprints hold these hashes, so it must never change. */
export function hash(text = ''): string {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return ((sum >>> 0) % 36 ** 5).toString(36);
}

/** The hash of a label, ignoring case. */
export const labelHash = (label = '') => hash(label.toLowerCase());

/** The hash of a label, ignoring case and digits. */
export const gistHash = cached((label) => labelHash(label.replace(/\d+/g, '')));

/** The share of `wanted` that passes the test, which is 1 for an empty list. */
export const share = <T>(wanted: T[], test: (one: T) => boolean) =>
  wanted.length > 0 ? wanted.filter(test).length / wanted.length : 1;

/** How alike two sets are, from 0 to 1 (Dice's coefficient). */
export const overlap = (a: string[], b: string[]) =>
  a.length + b.length > 0 ? (2 * a.filter((one) => b.includes(one)).length) / (a.length + b.length) : 1;

/** A text's three-letter sequences. Unlike words, these work with typos and with languages written without spaces. */
const trigrams = cached((text) => {
  const padded = ` ${text.toLowerCase()} `;
  return [...new Set(Array.from({ length: text.length }, (_, i) => padded.slice(i, i + 3)))];
});

/** How alike two texts are, from 0 to 1. */
export function likeness(a: string, b: string): number {
  if (a === b) return 1;
  return /\p{L}/u.test(a) && gistHash(a) === gistHash(b) ? LIKENESS.otherFigures : overlap(trigrams(a), trigrams(b));
}

/** Whether two texts differ only by a typing error: in a letter or two, or in the order of their letters. */
export function isTypo(a: string, b: string): boolean {
  const without = (text: string, other: string) => [...other].reduce((left, one) => left.replace(one, ''), text);
  const [lost, gained] = [without(a, b), without(b, a)];
  const allowed = Math.min(2, Math.floor(a.length / 6));
  const inFigures = a.replace(/\D/g, '') !== b.replace(/\D/g, '');
  return a[0] === b[0] && !inFigures && Math.max(lost.length, gained.length) <= allowed;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{Ideographic}|\p{N}+|[\p{L}\p{M}]+/gu) ?? [];

/**
 * The fraction of the shorter text's words that are in the longer text. An edit to a name adds, removes or respells
 * words, whereas another record's name replaces a word: "Oak lamp" and "Wool lamp".
 */
export function wordOverlap(a: string, b: string): number {
  const [shorter = [], longer = []] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  if (3 * shorter.length < longer.length || longer.length === 0) return 0;
  const isRespelt = (word: string, other: string) =>
    !/\p{N}/u.test(word) && likeness(word, other) >= LIKENESS.slightlyEdited;
  return share(shorter, (word) => longer.some((other) => other === word || isRespelt(word, other)));
}

/**
 * Whether `now` is an edited form of the name `was`. `maxSimilarity` is the highest similarity of another name in its
 * list. If the names follow a pattern, such as "Order 1041" and "Order 1042", different digits mean a different name.
 */
export function isEditedName(was: string, now: string, maxSimilarity: number): boolean {
  if (was === now) return true;
  if (gistHash(was) === gistHash(now)) return /\p{L}{2}/u.test(was) && maxSimilarity < LIKENESS.pattern;
  return isTypo(was, now) || wordOverlap(was, now) >= Math.max(LIKENESS.wordOverlap, maxSimilarity + LIKENESS.lead);
}
