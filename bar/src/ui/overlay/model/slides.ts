// The slides of Changes: which there are, which are new, and their order.
import type { SideEffect, State } from '../../../protocol';
import type { Pass } from '../../model/model';
import { answeredRound, awaitsJudgement, picturedBy, showsChanges, sideEffectsOf, type Thread } from './thread';

/** The id of the slide for side effects: changes that no comment asked for. */
export const ELSEWHERE = 'elsewhere';

export type Slide = {
  /** The id of its thread, or `ELSEWHERE`. */
  id: string;
  /** Changes when there is more to see, which makes the slide new again. */
  version: string;
} & ({ thread: Thread; sideEffects?: never } | { thread?: never; sideEffects: SideEffect[] });

export function slideOf(thread: Thread): Slide {
  const { id, lastSent, turns } = thread;
  const replies = turns.filter((turn) => 'reply' in turn).length;
  const afters = lastSent ? picturedBy(lastSent).map(({ after }) => after?.found) : [];
  return { id, thread, version: `${lastSent?.id} ${replies} ${afters}` };
}

export function elsewhereSlide(state: State): Slide {
  const sideEffects = sideEffectsOf(state);
  return { id: ELSEWHERE, sideEffects, version: `${answeredRound(state) + 1} ${sideEffects.length}` };
}

/** Updates a stored pass for the current state. A new round keeps only `seen`, and a new review keeps nothing. */
export function currentPass({ reviewId, round }: State, stored?: Pass): Pass {
  if (stored?.reviewId !== reviewId) return { reviewId, round, order: [], seen: {} };
  return stored.round === round ? stored : { reviewId, round, order: [], seen: stored.seen };
}

export const isNew = ({ seen }: Pass, { id, version }: Slide) => seen[id] !== version;

/** The round of the agent's last reply, or the round after the last sent comment if that is later. */
const lastRound = ({ thread }: Slide) =>
  Math.max(
    (thread?.lastSent?.sentIn ?? 0) + 1,
    ...(thread?.turns ?? []).map((turn) => ('reply' in turn && turn.to?.replies?.at(-1)?.round) || 0),
  );

/**
 * Returns the slides in order. First come those already in the pass, even if they have been resolved since, so that the
 * reviewer can go back to them. Then come the other threads that await judgement: new ones first, and later rounds
 * before earlier. Side effects come last.
 */
export function slidesOf(state: State, threads: Thread[], pass: Pass): Slide[] {
  if (!showsChanges(state)) return [];
  const ordered = pass.order.flatMap((id) => threads.find((thread) => thread.id === id) ?? []);
  const others = threads
    .filter((thread) => awaitsJudgement(state, thread) && !pass.order.includes(thread.id))
    .map(slideOf)
    .sort((a, b) => Number(isNew(pass, b)) - Number(isNew(pass, a)) || lastRound(b) - lastRound(a));
  const elsewhere = elsewhereSlide(state);
  return [...ordered.map(slideOf), ...others, ...(elsewhere.sideEffects?.length ? [elsewhere] : [])];
}

/** A thread is pending until it is resolved. Side effects are pending until they have been seen. */
export const isPending = (pass: Pass, slide: Slide) => (slide.thread ? !slide.thread.resolved : isNew(pass, slide));

/** The slide to show after `id`: the next unresolved one, or else a new one that the reviewer skipped. */
export function slideAfter(pass: Pass, slides: Slide[], id: string): Slide | undefined {
  const index = slides.findIndex((slide) => slide.id === id);
  if (index < 0) return undefined;
  const skipped = slides.slice(0, index).filter((slide) => isNew(pass, slide));
  return [...slides.slice(index + 1), ...skipped].find(({ thread }) => !thread?.resolved);
}
