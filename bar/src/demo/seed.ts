import type { Guide, Phase } from '../protocol';
import { newNote } from '../ui/model/note';
import { targetsOf } from '../ui/overlay/model/thread';
import {
  addSideEffects,
  continueThread,
  isChanged,
  offerOptions,
  photograph,
  photographScreen,
  reply,
} from './answers';
import { pinnable, pinOn } from './elements';
import { BODIES, LOST, nth, OTHERS, PROBLEMS, REPLIES, STEPS } from './samples';
import type { DemoSession } from './session';
import { sketch } from './sketch';

const PHASES: Phase[] = ['submitted', 'working', 'approved'];
const COMMENTS_PER_ROUND = 3;
const MAX_SCREENS = 12;

/** Reads a flag as a number. Returns 0 if the flag is absent, and `usual` if it has no value. */
export function count(flags: URLSearchParams, name: string, usual = 1): number {
  const value = flags.get(name);
  return value === null ? 0 : Math.max(0, Math.min(2000, Number.parseInt(value || `${usual}`, 10) || 0));
}

function seedComment(session: DemoSession, flags: URLSearchParams, index: number, elements: Element[]) {
  const sent = count(flags, 'sent');
  const [element, ...further] = elements;
  const isNamedBy = (flag: string) => index === count(flags, flag) - 1;
  const comment = session.add(newNote({ body: nth(BODIES, index), pin: element && pinOn(element) }));
  if (further.length > 0) comment.also = further.map((one, at) => ({ id: `${comment.id}+${at + 1}`, pin: pinOn(one) }));
  const picture = flags.has('images') && index === sent && document.querySelector('img');
  if (picture) comment.images = [session.keep(sketch(picture))];
  if (element && isNamedBy('missing')) comment.missing = ['picture', 'source'];
  if (isNamedBy('steps')) comment.steps = STEPS;
  if (isNamedBy('view')) comment.view = { width: 390, height: 844, colorScheme: 'dark', device: 'phone' };
  if (index >= sent) return;

  comment.sentIn = 1 + Math.floor(index / COMMENTS_PER_ROUND);
  comment.resolved = index < count(flags, 'resolved');
  if (!flags.has('replies')) return;
  if (!isNamedBy('no-reply')) reply(comment, nth(REPLIES, index));
  const outcome = (index === 0 && flags.get('after')) || '';
  targetsOf(comment).forEach((target, at) => {
    photograph(session, target, nth(elements, at), isChanged(index), outcome);
  });
  // Drawing a whole screen is slow, and some flags ask for hundreds of comments.
  const shown = element ?? pinnable()[0];
  if (shown && index === 0 && flags.has('options')) offerOptions(session, comment, shown, count(flags, 'options', 3));
  if (shown && index < MAX_SCREENS) photographScreen(session, comment, shown, !element || isChanged(index));
}

function seedComments(session: DemoSession, flags: URLSearchParams) {
  const { state } = session;
  const sent = count(flags, 'sent');
  const pins = count(flags, 'pins');
  const elements = pinnable();
  for (let index = 0; index < Math.max(sent + count(flags, 'seed'), pins); index++) {
    const wanted = index >= pins || elements.length === 0 ? 0 : index === count(flags, 'several') - 1 ? 3 : 1;
    const own = Array.from({ length: wanted }, (_, at) => nth(elements, index + at));
    seedComment(session, flags, index, own);
  }
  elements[count(flags, 'gone') - 1]?.remove();
  state.round = 1 + Math.ceil(sent / COMMENTS_PER_ROUND);
  const [continued, lastSent] = [state.comments[count(flags, 'thread') - 1], state.comments[sent - 1]];
  if (lastSent && flags.has('elsewhere')) addSideEffects(session, lastSent);
  if (continued?.sentIn) continueThread(session, continued);
}

function guideAt(stage: string | null): Guide | undefined {
  const comment = 'c1';
  if (stage === 'asking') return { comment, stage };
  if (stage === 'lost') return { comment, stage, reason: LOST, otherPage: true };
  const button = stage === 'prompting' && pinnable().find(({ localName }) => localName === 'button');
  if (!button) return undefined;
  const step = { action: 'click', text: button.textContent.trim() } as const;
  return { comment, stage: 'prompting', prompt: { step, index: 0, control: pinOn(button) } };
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
  state.problems = flags.has('problems') || flags.has('broken') ? PROBLEMS : [];
  if (flags.has('broken')) state.broken = `${location.origin}/ has a new error: ${nth(PROBLEMS, 0).text}`;
  if (flags.has('steps')) state.steps = STEPS;
  state.guide = guideAt(flags.get('guide'));
  if (flags.has('disk-full')) state.draftError = 'Gloss could not save it: no space left on device.';
  if (flags.has('not-reloaded')) state.notReloaded = flags.get('not-reloaded') === 'typing' ? 'typing' : 'form';
  session.others = flags.has('others') ? OTHERS : [];
  if (flags.has('others')) state.readyElsewhere = OTHERS.filter(({ ready }) => ready);
  session.offered = Array.from({ length: count(flags, 'restore', 2) }, (_, i) => newNote({ body: nth(BODIES, i) }));
  session.publish();
}
