// The agent's replies and the Afters for the demo's sent comments.
import type { After, Comment, CommentSubject, Framed, Option, Reply } from '../protocol';
import { newNote } from '../ui/model/note';
import { pinnable } from './elements';
import { CHANGES, HIDDEN, nth, REPLIES, UNCERTAIN, UNMET, UNREACHED } from './samples';
import type { DemoSession } from './session';
import { type Sketch, sketch, sketchAround, sketchScreen } from './sketch';

const NEW_INK = '#b4532a';

const keep = (session: DemoSession, { data, ...size }: Sketch): Framed => ({ picture: session.keep(data), ...size });

const frame = (session: DemoSession, element: Element, ink?: string | null) =>
  keep(session, sketchAround(element, pinnable(), ink));

export function reply(comment: Comment, said: Reply): void {
  comment.reply = said;
  comment.replies = [...(comment.replies ?? []), { ...said, round: (comment.sentIn ?? 0) + 1 }];
}

const OPTIONS = {
  Clay: NEW_INK,
  Ocean: '#1d6fa5',
  Moss: '#3f7d3a',
  Plum: '#7b3f8c',
  Slate: '#56616d',
  Gold: '#a87b00',
};

/** Offers an element in several colours. The third option is a picture, and the fifth was not found at its address. */
export function offerOptions(session: DemoSession, comment: Comment, element: Element, count: number): void {
  const options = Object.entries(OPTIONS).map(([label, ink], index): Option => {
    const url = index === 2 ? undefined : `${location.origin}/?ink=${label.toLowerCase()}`;
    if (index !== 4) return { label, url, ...frame(session, element, ink) };
    const reason = 'Gloss did not find the element there, so the picture is of the whole screen';
    return { label, url, reason, ...keep(session, sketchScreen(element, pinnable(), null, false)) };
  });
  comment.replies = [];
  reply(comment, { status: 'question', body: 'Which colour suits it best?', options: options.slice(0, count) });
}

/** Gives an element its pictures before and after. `outcome` is the value of the flag `after`. */
export function photograph(
  session: DemoSession,
  target: CommentSubject,
  element: Element,
  changed: boolean,
  outcome = '',
) {
  const ink = changed ? NEW_INK : undefined;
  const found: After = { found: true, changed, picture: session.keep(sketch(element, ink)) };
  target.before = session.keep(sketch(element));
  if (outcome !== 'tight') target.framed = frame(session, element);
  if (outcome === 'coming') target.afterComing = true;
  else if (outcome === 'interim') Object.assign(target, { afterComing: true, interim: frame(session, element, ink) });
  else if (outcome === 'unreached') target.after = { found: false, reason: UNREACHED };
  else if (outcome === 'gone') target.after = { found: false, framed: frame(session, element, null) };
  else if (outcome === 'tight') target.after = found;
  else if (outcome === 'recorded')
    target.after = { found: true, picture: target.before, framed: target.framed, recorded: true, reason: UNCERTAIN };
  else target.after = { ...found, framed: frame(session, element, ink), changes: changed ? CHANGES : undefined };
  if (outcome === 'asked') target.after = { ...found, ...target.after, met: true };
  if (outcome === 'unmet') target.after = { ...found, ...target.after, met: false, unmet: UNMET };
}

/** Only the first sample reply changes its element. The second says done, but its element looks the same. */
export const isChanged = (index: number) => index % REPLIES.length === 0;

/** Gives a comment its whole-screen pictures. For a general comment they have no outline, and are its only pictures. */
export function photographScreen(session: DemoSession, comment: Comment, element: Element, changed: boolean) {
  const screen = (ink?: string) => keep(session, sketchScreen(element, pinnable(), ink, Boolean(comment.pin)));
  const [before, after] = [screen(), screen(changed ? NEW_INK : undefined)];
  if (comment.pin) {
    comment.screen = before;
    if (comment.after?.framed) comment.after.screen = after;
  } else {
    Object.assign(comment, { before: before.picture, framed: before });
    comment.after = { found: true, picture: after.picture, framed: after };
  }
}

/** Adds three side effects: one has a new colour, one is hidden, and one has no name, as older versions stored it. */
export function addSideEffects(session: DemoSession, { after }: Comment): void {
  if (!after) return;
  after.elsewhere = pinnable()
    .filter(({ localName }) => localName === 'h3' || localName === 'h2')
    .slice(0, 3)
    .map((element, index) => {
      const text = element.textContent.trim();
      return {
        selector: `.product:nth-of-type(${index + 1}) > ${element.localName}`,
        ...(index < 2 && { name: `the heading "${text}"`, route: '/products' }),
        text,
        changes: index === 1 ? [HIDDEN] : CHANGES.slice(0, 1),
        before: frame(session, element),
        after: frame(session, element, index === 1 ? null : NEW_INK),
      };
    });
}

/** Carries a thread through one more round, and leaves an unsent reply at its end. */
export function continueThread(session: DemoSession, first: Comment): void {
  const second = session.add(newNote({ body: 'Better. Is that the same orange as the cart’s?', replyTo: first.id }));
  Object.assign(second, {
    sentIn: session.state.round++,
    before: first.before,
    framed: first.framed,
    screen: first.screen,
  });
  second.after = first.after && { ...first.after, elsewhere: undefined };
  reply(second, nth(REPLIES, -1));
  session.add(newNote({ body: 'Then use it for the prices too.', replyTo: second.id }));
}
