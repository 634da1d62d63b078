import type { Comment, Phase } from '../protocol';
import { newNote } from '../ui/model/note';
import { pinnable, pinOn } from './elements';
import { BODIES, nth, OTHERS, PROBLEMS, REPLIES } from './samples';
import type { DemoSession } from './session';
import { sketch } from './sketch';

const PHASES: Phase[] = ['submitted', 'working', 'approved'];
const COMMENTS_PER_ROUND = 3;

/** A flag's number: 0 without the flag, and `usual` if it has none. */
export function count(flags: URLSearchParams, name: string, usual = 1): number {
  const value = flags.get(name);
  return value === null ? 0 : Math.max(0, Math.min(2000, Number.parseInt(value || `${usual}`, 10) || 0));
}

/** The second of every four pins looks the same afterwards, as do those that the agent left alone. */
function answer(session: DemoSession, comment: Comment, index: number, element?: Element) {
  comment.reply = nth(REPLIES, index);
  if (!element) return;
  const changed = index % REPLIES.length === 0;
  comment.before = session.keep(sketch(element));
  comment.after = { found: true, changed, picture: session.keep(sketch(element, changed ? '#b4532a' : undefined)) };
}

function seedComments(session: DemoSession, flags: URLSearchParams) {
  const sent = count(flags, 'sent');
  const pins = count(flags, 'pins');
  const elements = pinnable();
  for (let index = 0; index < Math.max(sent + count(flags, 'seed'), pins); index++) {
    const element = index < pins && elements.length > 0 ? nth(elements, index) : undefined;
    const comment = session.add(newNote({ body: nth(BODIES, index), pin: element && pinOn(element) }));
    const picture = flags.has('images') && index === sent && document.querySelector('img');
    if (picture) comment.images = [session.keep(sketch(picture))];
    if (element && index === count(flags, 'missing') - 1) comment.missing = ['picture', 'source'];
    if (index < sent) comment.sentIn = 1 + Math.floor(index / COMMENTS_PER_ROUND);
    if (index < sent && flags.has('replies')) answer(session, comment, index, element);
  }
  elements[count(flags, 'gone') - 1]?.remove();
  session.state.round = 1 + Math.ceil(sent / COMMENTS_PER_ROUND);
}

/** Fills the session as the flags ask. */
export function seed(session: DemoSession, flags: URLSearchParams): void {
  const { state } = session;
  seedComments(session, flags);
  state.phase = PHASES.find((phase) => phase === flags.get('phase')) ?? 'reviewing';
  if (state.phase === 'submitted' || state.phase === 'working') state.round = Math.max(2, state.round);
  state.message = flags.get('msg');
  state.summary = flags.get('summary');
  state.agent = flags.get('agent') ?? state.agent;
  state.label.name = flags.get('name') ?? '';
  state.delivered = !flags.has('unattended');
  state.stopWaitingAt = flags.has('overdue') ? Date.now() : null;
  state.problems = flags.has('problems') ? PROBLEMS : [];
  if (flags.has('disk-full')) state.draftError = 'Gloss could not save it: no space left on device.';
  if (flags.has('not-reloaded')) state.notReloaded = flags.get('not-reloaded') === 'typing' ? 'typing' : 'form';
  session.others = flags.has('others') ? OTHERS : [];
  if (flags.has('others')) state.readyElsewhere = OTHERS.filter(({ ready }) => ready);
  session.offered = Array.from({ length: count(flags, 'restore', 2) }, (_, i) => newNote({ body: nth(BODIES, i) }));
  session.publish();
}
