// The Before and After pictures of an element.
import type { Change, CommentSubject, Framed, Size } from '../../../protocol';
import * as icons from '../../icons';
import { changeWords } from '../model/change-words';
import { hasComparison } from '../model/thread';
import { Icon } from './button';
import { FramedPicture, Picture } from './picture';

/** One half of a comparison: a picture with surroundings, a tight crop, or text that says why there is no picture. */
interface Side {
  framed?: Framed;
  tight?: string;
  words?: string;
  detail?: string;
  gone?: boolean;
  /** The picture is from the agent's last look, and a fresh one is on its way. */
  interim?: boolean;
}

export interface Pair {
  before: Side;
  after?: Side;
  /** A size, in CSS pixels, that is large enough for both pictures. */
  room: Size;
}

const NO_PICTURE = 'No picture';
/** The minimum size for a tight crop or for text. */
const LEAST_ROOM = { width: 420, height: 240 };

function roomFor(sizes: (Size | undefined)[]): Size {
  const known = sizes.filter((size) => size !== undefined);
  if (known.length === 0) return LEAST_ROOM;
  return {
    width: Math.max(...known.map(({ width }) => width)),
    height: Math.max(...known.map(({ height }) => height)),
  };
}

function withoutAfterPicture({ after, afterDue, interim }: CommentSubject): Side {
  if (!after) return interim ? { framed: interim, interim: true } : { words: 'On its way…' };
  if (after.found) return { words: NO_PICTURE };
  if (!after.reason) return after.framed ? { framed: after.framed, gone: true } : { words: 'Gone from the page' };
  if (after.framed) return { framed: after.framed };
  const next = afterDue ? ' Gloss will take the picture when you next have this element in view.' : '';
  const reason = after.reason.replace(/^(?!https?:)./, (letter) => letter.toUpperCase());
  return { words: 'Could not be reached', detail: `${reason}.${next}` };
}

/** Uses the pictures with surroundings, unless either side was stored without one. */
export function pairOf(target: CommentSubject): Pair {
  const { pin, before, framed, after } = target;
  const inSurroundings = (framed || !before) && (after?.framed || !after?.picture);
  const side = (whole?: Framed, tight?: string): Side | undefined =>
    inSurroundings ? whole && { framed: whole } : tight ? { tight } : undefined;
  const was = side(framed, before) ?? { words: NO_PICTURE };
  const is = hasComparison(target)
    ? (after?.found && side(after.framed, after.picture)) || withoutAfterPicture(target)
    : undefined;
  const sizes = was.tight || is?.tight ? [LEAST_ROOM, pin?.region ?? pin?.box] : [was.framed];
  return { before: was, after: is, room: roomFor([...sizes, is?.framed]) };
}

export function pairOfPictures(before?: Framed, after?: Framed): Pair {
  const side = (framed?: Framed): Side => (framed ? { framed } : { words: NO_PICTURE });
  return { before: side(before), after: side(after), room: roomFor([before, after]) };
}

interface ComparisonProps {
  pair: Pair;
  large?: boolean;
  /** Pictures are stacked if their width-to-height ratio is above this. */
  stackFrom?: number;
  /** Alternates the two pictures in one spot, so that a small change stands out as movement. */
  flipping?: boolean;
}

export function Comparison({ pair: { before, after, room }, large, stackFrom = 3, flipping }: ComparisonProps) {
  const layout = flipping ? 'flipping' : after && room.width > stackFrom * room.height ? 'stacked' : '';
  const shape = room.width < room.height ? 'upright' : '';
  const show = (label: string, { framed, tight, words, detail, gone, interim }: Side, other?: Side) => (
    <span class="side">
      <span class="hint">
        {label}
        {interim && ' · From the agent’s last look. Updating…'}
        {gone && <span class="amber"> · Gone from here</span>}
      </span>
      <span class="frame">
        {framed && <FramedPicture framed={framed} room={room} label={label} large={large} />}
        {tight && <Picture name={tight} label={label} large={large} partner={other?.tight} />}
        {words && (
          <span class="instead">
            <span class={detail && 'amber'}>{words}</span>
            {large && detail && <span class="prose">{detail}</span>}
          </span>
        )}
      </span>
    </span>
  );
  return (
    <span
      class={`pair ${layout} ${shape}`}
      style={{ '--width': `${room.width}px`, '--ratio': `${room.width / room.height}` }}
    >
      {show('Before', before, after)}
      {after && show('After', after, before)}
    </span>
  );
}

export const Value = ({ text }: { text: string }) => (
  <span class="value">
    {CSS.supports('color', text) && <i class="colour" style={{ backgroundColor: text }} />}
    <span class="prose">{text}</span>
  </span>
);

/** The differences that a person would notice, in words. */
export function ChangeList({ changes }: { changes?: Change[] }) {
  if (!changes?.length) return null;
  return (
    <ul class="change-list" aria-label="What changed">
      {changes.map(changeWords).map(({ label, values, more }) => (
        <li key={`${label} ${values}`}>
          <span class="property">{label}</span>
          {values && (
            <>
              <Value text={values[0]} />
              <span role="img" aria-label="became">
                <Icon path={icons.arrow} />
              </span>
              <Value text={values[1]} />
            </>
          )}
          {more && <span>{more}</span>}
        </li>
      ))}
    </ul>
  );
}
