import { expect, test } from 'vitest';
import type { Comment, Pin, ReplyStatus, State } from '../../../protocol';
import { EMPTY_STATE } from '../../model/model';
import { awaitsJudgement, isDone, isOpenQuestion, looksUnchanged, sideEffectsOf, threadsOf } from './thread';

const pin = { selector: '#total' } as Pin;
const comment = (id: string, sentIn: number | null, about?: Partial<Comment>): Comment => ({
  id,
  body: id,
  page: '',
  sentIn,
  ...about,
});
const replied = (...replies: [ReplyStatus, round: number][]) => {
  const dated = replies.map(([status, round]) => ({ status, body: status, round }));
  return { replies: dated, reply: dated.at(-1) };
};
const stateWith = (about: Partial<State>): State => ({ ...EMPTY_STATE, ...about });

test('a thread has every turn, in the order said', () => {
  const threads = threadsOf([
    comment('c1', 1, { ...replied(['question', 2], ['answered', 3]), history: [{ from: 'reviewer', body: 'once' }] }),
    comment('c2', 1),
    comment('c3', 2, { replyTo: 'c1', ...replied(['done', 3]) }),
    comment('c4', null, { reopens: 'c3' }),
  ]);
  expect(threads.map(({ id, latest, lastSent }) => [id, latest.id, lastSent?.id])).toEqual([
    ['c1', 'c4', 'c3'],
    ['c2', 'c2', 'c2'],
  ]);
  const said = threads[0]?.turns.map((turn) =>
    'reply' in turn ? turn.reply.body : 'comment' in turn ? turn.comment.body : turn.recalled,
  );
  expect(said).toEqual(['once', 'c1', 'question', 'c3', 'answered', 'done', 'c4']);
});

test('the last word is the latest reply, whichever comment it is to', () => {
  const threads = threadsOf([
    comment('c1', 1, { replies: [{ status: 'question', body: '', round: 3, number: 2 }] }),
    comment('c2', 2, { replyTo: 'c1', replies: [{ status: 'done', body: '', round: 3, number: 1 }] }),
  ]);
  expect(threads.map(isOpenQuestion)).toEqual([true]);
});

test('a question is open, and a thread done, only while that is the last word', () => {
  const threads = threadsOf([
    comment('c1', 1, replied(['done', 2], ['question', 2])),
    comment('c2', 1, replied(['question', 2], ['done', 2])),
    comment('c3', 1, { ...replied(['question', 2]), resolved: true }),
    comment('c4', 1, replied(['question', 2])),
    comment('c5', 1, replied(['done', 2])),
    comment('c6', null, { replyTo: 'c4' }),
    comment('c7', null, { reopens: 'c5' }),
  ]);
  expect(threads.filter(isOpenQuestion).map(({ id }) => id)).toEqual(['c1']);
  expect(threads.filter(isDone).map(({ id }) => id)).toEqual(['c2']);
});

test('Changes has what is answered and unresolved, from any round', () => {
  const threads = threadsOf([
    comment('c1', 1, replied(['declined', 2])),
    comment('c2', 1, { ...replied(['done', 2]), resolved: true }),
    comment('c3', 2, { pin, afterComing: true }),
    comment('c4', 2),
  ]);
  const slides = (state: State) => threads.filter((thread) => awaitsJudgement(state, thread)).map(({ id }) => id);
  expect(slides(stateWith({ round: 3 }))).toEqual(['c1', 'c3']);
  expect(slides(stateWith({ round: 3, phase: 'working' }))).toEqual([]);
});

test.each([
  ['done', [false, false], true],
  ['done', [false, true], false],
  ['answered', [false, false], false],
] as const)('%s, with elements that changed %j, looks unchanged: %s', (status, [first, second], expected) => {
  const also = [{ id: 'c1+1', pin, after: { found: true, changed: second } }];
  const after = { found: true, changed: first };
  expect(looksUnchanged(comment('c1', 1, { pin, after, also, ...replied([status, 2]) }))).toBe(expected);
});

test('side effects are those of the last round, each element once', () => {
  const saw = (...selectors: string[]) => ({
    pin,
    after: { found: true, elsewhere: selectors.map((selector) => ({ selector, text: '' })) },
  });
  const comments = [comment('c1', 1, saw('#old')), comment('c2', 2, saw('#a', '#b')), comment('c3', 2, saw('#a'))];
  expect(sideEffectsOf(stateWith({ round: 3, comments })).map(({ selector }) => selector)).toEqual(['#a', '#b']);
});
