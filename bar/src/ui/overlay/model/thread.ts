// A thread is a comment, the agent's replies to it, and the comments that reply to it or reopen it.
import type { Comment, CommentSubject, Note, Reply, SideEffect, State } from '../../../protocol';
import { isLive, isUnsent } from '../../model/review';

/** Something said in a thread: a comment, a reply to one, or the reviewer's words from an earlier review. */
export type Turn = { key: string } & ({ comment: Comment } | { reply: Reply; to?: Comment } | { recalled: string });

export interface Thread {
  /** The id of its first comment. */
  id: string;
  /** Oldest first. */
  comments: Comment[];
  latest: Comment;
  /** The last sent comment. Reply answers it, and its pictures are the ones shown. */
  lastSent?: Comment;
  /** Oldest first. */
  turns: Turn[];
  resolved: boolean;
}

/** 11 for `c11`. */
export const numberOf = (id: string) => Number.parseInt(id.slice(1), 10);

/** A comment's elements. */
export const targetsOf = (comment: Comment): CommentSubject[] =>
  comment.pin ? [comment, ...(comment.also ?? [])] : [];

type Dated = [round: number, replyNumber: number, Turn];

function turnsOf(comments: Comment[]): Turn[] {
  const recalled = (comments[0]?.history ?? []).map(({ from, body, status = 'done', options }, index): Turn => {
    const key = `history ${index}`;
    return from === 'agent' ? { key, reply: { body, status, options } } : { key, recalled: body };
  });
  // Sort each reply before the comments that were sent in the same round.
  const dated = comments.flatMap((comment): Dated[] => [
    [comment.sentIn ?? Number.MAX_VALUE, 0, { key: comment.id, comment }],
    ...(comment.replies ?? []).map(
      (reply, index): Dated => [
        reply.round - 0.5,
        reply.number ?? 0,
        { key: `${comment.id} ${index}`, reply, to: comment },
      ],
    ),
  ]);
  return [...recalled, ...dated.sort(([a, m], [b, n]) => a - b || m - n).map(([, , turn]) => turn)];
}

/** Groups comments into threads, oldest thread first. */
export function threadsOf(all: Comment[]): Thread[] {
  const byFirst = new Map<string, Comment[]>();
  const firstOf = new Map<string | undefined, string>();
  for (const comment of all) {
    const first = firstOf.get(comment.replyTo ?? comment.reopens) ?? comment.id;
    firstOf.set(comment.id, first);
    byFirst.set(first, [...(byFirst.get(first) ?? []), comment]);
  }
  return [...byFirst].map(([id, comments]) => ({
    id,
    comments,
    latest: comments.at(-1) as Comment,
    lastSent: comments.findLast((comment) => !isUnsent(comment)),
    turns: turnsOf(comments),
    resolved: comments.every(({ resolved }) => resolved),
  }));
}

export const hasComment = ({ comments }: Thread, id?: string | null) => comments.some((comment) => comment.id === id);

export const findThread = (threads: Thread[], id?: string | null) =>
  id ? threads.find((thread) => hasComment(thread, id)) : undefined;

/** The agent's reply, if it is the last turn of an unresolved thread. */
export function lastAgentReply({ turns, resolved }: Thread): Reply | undefined {
  const last = turns.at(-1);
  return !resolved && last && 'reply' in last ? last.reply : undefined;
}

export const isOpenQuestion = (thread: Thread) => lastAgentReply(thread)?.status === 'question';

export const isDone = (thread: Thread) => lastAgentReply(thread)?.status === 'done';

/** Whether the agent has finished the comment's round, with or without a reply. */
export const isHandedBack = ({ phase, round }: State, { sentIn }: Comment) =>
  sentIn !== null && (phase === 'reviewing' || sentIn !== round - 1);

export const looksUnchanged = (comment: Comment) =>
  comment.reply?.status === 'done' &&
  Boolean(comment.pin) &&
  targetsOf(comment).every(({ after }) => after?.changed === false);

export const isNotAsAsked = ({ reply, after }: Comment) => reply?.status === 'done' && after?.met === false;

/** Whether there is an After, or will be one. */
export const hasComparison = ({ after, afterComing, afterDue }: CommentSubject) =>
  Boolean(after || afterComing || afterDue);

/** The subjects of a comment's pictures: its elements or, for a general comment, the whole screen. */
export const picturedBy = (comment: Comment): CommentSubject[] => [comment, ...(comment.also ?? [])];

/** Gloss went to the element's place for its After, and the element was not there. */
export const hasGone = ({ after }: CommentSubject) => after?.found === false && !after.reason;

/** Gloss tried to take the After and got no picture. An element that has been removed does not count. */
export const lacksAfter = ({ after }: CommentSubject) =>
  Boolean(after && !after.framed && (after.found ? !after.picture : after.reason));

/** Whether a note, open or put aside, answers a thread. */
export const isBeingAnswered = (thread: Thread, notes: Note[]) =>
  notes.some(({ replyTo, reopens }) => hasComment(thread, replyTo ?? reopens));

/** Changes is available on the reviewer's turn. In live mode that turn may never come, so it is always available. */
export const showsChanges = (state: State) => state.phase === 'reviewing' || isLive(state);

/** The last round that the agent has handed back. */
export const answeredRound = ({ phase, round }: State) =>
  round - (phase === 'submitted' || phase === 'working' ? 2 : 1);

/** Whether Changes has a slide for a thread. */
export const awaitsJudgement = (state: State, { resolved, lastSent, turns }: Thread) =>
  showsChanges(state) &&
  !resolved &&
  lastSent !== undefined &&
  isHandedBack(state, lastSent) &&
  (hasComparison(lastSent) || turns.some((turn) => 'reply' in turn));

export const sideEffectKey = ({ route, selector, text }: SideEffect) => JSON.stringify([route, selector, text]);

/**
 * The side effects of the last answered round, each element once. In live mode, rounds pass without the reviewer
 * looking, so the side effects of all unresolved comments are included too.
 */
export function sideEffectsOf(state: State): SideEffect[] {
  const all = state.comments
    .filter(({ sentIn, resolved }) => sentIn === answeredRound(state) || (state.live && !resolved))
    .flatMap(picturedBy)
    .flatMap(({ after }) => after?.elsewhere ?? []);
  return [...new Map(all.map((effect) => [sideEffectKey(effect), effect])).values()];
}
