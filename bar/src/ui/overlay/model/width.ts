import { MAX_WIDTH, MIN_WIDTH } from '../../../protocol';

/** The width that the reviewer typed, in CSS pixels, or what is wrong with it. */
export function parseWidth(typed: string): { width: number } | { error: string } {
  const [, number] = /^(\d+(?:\.\d+)?|\d,\d{3})\s*(?:px)?$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  if (!number) return { error: 'Type a width in pixels, such as 1024.' };
  const width = Math.round(Number(number.replace(',', '')));
  return width >= MIN_WIDTH && width <= MAX_WIDTH
    ? { width }
    : { error: `Type a width from ${MIN_WIDTH} to ${MAX_WIDTH} pixels.` };
}
