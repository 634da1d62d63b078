// What the agent has made of the demo's sent comments.
import type { After, Comment, Framed, Reply, Target } from '../protocol';
import { newNote } from '../ui/model/note';
import { pinnable } from './elements';
import { CHANGES, nth, REPLIES, UNCERTAIN, UNREACHED } from './samples';
import type { DemoSession } from './session';
import { sketch, sketchAround } from './sketch';

const NEW_INK = '#b4532a';

function frame(session: DemoSession, element: Element, ink?: string | null): Framed {
  const { data, ...size } = sketchAround(element, pinnable(), ink);
  return { picture: session.keep(data), ...size };
}

export function reply(comment: Comment, said: Reply): void {
  comment.reply = said;
  comment.replies = [...(comment.replies ?? []), { ...said, round: (comment.sentIn ?? 0) + 1 }];
}

/** Gives an element its pictures before and after. `outcome` is the value of the flag `after`. */
export function photograph(session: DemoSession, target: Target, element: Element, changed: boolean, outcome = '') {
  const ink = changed ? NEW_INK : undefined;
  const found: After = { found: true, changed, picture: session.keep(sketch(element, ink)) };
  target.before = session.keep(sketch(element));
  if (outcome !== 'tight') target.framed = frame(session, element);
  if (outcome === 'coming') target.afterComing = true;
  else if (outcome === 'unreached') target.after = { found: false, reason: UNREACHED };
  else if (outcome === 'gone') target.after = { found: false, framed: frame(session, element, null) };
  else if (outcome === 'tight') target.after = found;
  else if (outcome === 'recorded')
    target.after = { found: true, picture: target.before, framed: target.framed, recorded: true, reason: UNCERTAIN };
  else target.after = { ...found, framed: frame(session, element, ink), changes: changed ? CHANGES : undefined };
}

/** Of the replies that are done, the second looks the same afterwards, as do the comments that the agent left alone. */
export const isChanged = (index: number) => index % REPLIES.length === 0;

export function addSideEffects(session: DemoSession, { after }: Comment): void {
  if (!after) return;
  after.elsewhere = pinnable()
    .filter(({ localName }) => localName === 'h3' || localName === 'h2')
    .slice(0, 2)
    .map((element, index) => ({
      selector: `.product:nth-of-type(${index + 1}) > ${element.localName}`,
      text: element.textContent.trim(),
      changes: CHANGES.slice(0, 1),
      before: frame(session, element),
      after: frame(session, element, NEW_INK),
    }));
}

/** Carries a thread through one more round, and leaves an unsent reply at its end. */
export function continueThread(session: DemoSession, first: Comment): void {
  const second = session.add(newNote({ body: 'Better. Is that the same orange as the cart’s?', replyTo: first.id }));
  Object.assign(second, { sentIn: session.state.round++, before: first.before, framed: first.framed });
  second.after = first.after && { ...first.after, elsewhere: undefined };
  reply(second, nth(REPLIES, -1));
  session.add(newNote({ body: 'Then use it for the prices too.', replyTo: second.id }));
}
