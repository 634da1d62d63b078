/** A piece shorter than this, such as "a" or "of", is too likely to be found in new text by chance. */
const MIN_ANCHOR = 3;

/**
 * Splits `wanted` into one part for each of `pieces`. Unchanged words stay in their piece, so that they keep formatting
 * such as bold or a link.
 */
export function redistribute(pieces: string[], wanted: string): string[] {
  if (pieces.length <= 1) return pieces.map(() => wanted);
  const old = pieces.join('');
  const most = Math.min(old.length, wanted.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < most && old[prefix] === wanted[prefix]) prefix++;
  while (prefix + suffix < most && old.at(-1 - suffix) === wanted.at(-1 - suffix)) suffix++;
  const [changeEnd, added] = [old.length - suffix, wanted.slice(prefix, wanted.length - suffix)];
  let offset = 0;
  const spans = pieces.map((piece) => {
    offset += piece.length;
    return { piece, start: offset - piece.length, end: offset };
  });

  // If a piece between two edits is unchanged, keep it and handle each side separately.
  for (const [index, { piece, start, end }] of spans.entries()) {
    const isAnchor = start > prefix && end < changeEnd && (piece.trim().length >= MIN_ANCHOR || /\d/.test(piece));
    if (!isAnchor || !added.includes(piece)) continue;
    const at = prefix + added.indexOf(piece);
    const [left, right] = [wanted.slice(0, at), wanted.slice(at + piece.length)];
    return [...redistribute(pieces.slice(0, index), left), piece, ...redistribute(pieces.slice(index + 1), right)];
  }

  // Inserted text continues the piece before it, and a replacement goes where the replaced text began.
  const receiver = spans.find(({ end }) => (prefix === changeEnd ? end >= prefix : end > prefix));
  return spans.map((span) => {
    const [head, tail] = [Math.max(0, prefix - span.start), Math.max(0, changeEnd - span.start)];
    return span.piece.slice(0, head) + (span === receiver ? added : '') + span.piece.slice(tail);
  });
}
