import { expect, test } from 'vitest';
import type { After, Comment, ReplyStatus, State } from '../../../protocol';
import { EMPTY_STATE, type Pass } from '../../model/model';
import { concernsOf } from './concerns';
import { currentPass, isNew, isPending, slideAfter, slidesOf } from './slides';
import { threadsOf } from './thread';

function answered(id: string, sentIn: number, about?: Partial<Comment>, status: ReplyStatus = 'done'): Comment {
  const reply = { status, body: '', round: sentIn + 1 };
  return { id, body: id, page: '', sentIn, reply, replies: [reply], ...about };
}
const stateOf = (...comments: Comment[]): State => ({
  ...EMPTY_STATE,
  reviewId: 'r',
  round: 3,
  agent: 'Claude',
  comments,
});
const slidesIn = (state: State, pass = currentPass(state)) => slidesOf(state, threadsOf(state.comments), pass);
const idsIn = (state: State, pass?: Pass) => slidesIn(state, pass).map(({ id }) => id);
function having(state: State, seenIds: string[], order: string[] = []): Pass {
  const seen = slidesIn(state).filter(({ id }) => seenIds.includes(id));
  return { ...currentPass(state), order, seen: Object.fromEntries(seen.map(({ id, version }) => [id, version])) };
}

test('new slides come first, and of those the latest round’s', () => {
  const state = stateOf(answered('c1', 1), answered('c2', 2), answered('c3', 2));
  expect(idsIn(state)).toEqual(['c2', 'c3', 'c1']);
  expect(idsIn(state, having(state, ['c2']))).toEqual(['c3', 'c1', 'c2']);
});

test('a pass keeps its order, and its resolved slides, until the next round', () => {
  const state = stateOf(answered('c1', 2, { resolved: true }), answered('c2', 2), answered('c3', 2));
  const pass = { ...having(state, ['c2'], ['c1', 'c2']), place: 'c2' };
  expect(idsIn(state, pass)).toEqual(['c1', 'c2', 'c3']);
  expect(currentPass({ ...state, round: 4 }, pass)).toEqual({ reviewId: 'r', round: 4, order: [], seen: pass.seen });
  expect(currentPass({ ...state, reviewId: 'other' }, pass).seen).toEqual({});
});

test('a slide is new again when its After arrives, but not for an unsent reply', () => {
  const first = answered('c1', 2, { afterComing: true });
  const pass = having(stateOf(first), ['c1']);
  const areNew = (...comments: Comment[]) => slidesIn(stateOf(...comments)).map((slide) => isNew(pass, slide));
  expect(areNew(answered('c1', 2, { after: { found: true } }))).toEqual([true]);
  expect(areNew(first, { id: 'c2', body: '', page: '', sentIn: null, replyTo: 'c1' })).toEqual([false]);
});

test('going on leads back to a slide that was skipped', () => {
  const state = stateOf(answered('c1', 2), answered('c2', 2), answered('c3', 2));
  const afterLast = (...seen: string[]) => slideAfter(having(state, seen), slidesIn(state), 'c3')?.id;
  expect([afterLast('c1', 'c3'), afterLast('c1', 'c2', 'c3')]).toEqual(['c2', undefined]);
});

test('the side effects of a resolved general comment are pending until they have been seen', () => {
  const after = { found: true, elsewhere: [{ selector: '#a', text: '' }] };
  const state = stateOf(answered('c1', 2, { after, resolved: true }));
  const pending = (...seen: string[]) => slidesIn(state).map((slide) => isPending(having(state, seen), slide));
  expect([pending(), pending('elsewhere')]).toEqual([[true], [false]]);
});

const unreached: After = { found: false, reason: 'its page did not load' };

test.each<[string, Comment, string[]]>([
  ['a pictured fix', answered('c1', 2, { after: { found: true, picture: 'a' } }), []],
  ['a picture on its way', answered('c1', 2, { afterComing: true }), []],
  ['a removed element', answered('c1', 2, { after: { found: false } }), []],
  ['an unreached fix', answered('c1', 2, { after: unreached }), ['1 fix has no After picture.']],
  ['a resolved one', answered('c1', 2, { after: unreached, resolved: true }), []],
  ['a declined one', answered('c1', 2, { after: unreached }, 'declined'), []],
  ['a question', answered('c1', 2, {}, 'question'), ['You have not answered 1 question from Claude.']],
])('before an approval, %s', (_, comment, expected) => {
  expect(concernsOf(stateOf(comment), threadsOf([comment])).map(({ text }) => text)).toEqual(expected);
});

test('in live mode, answered comments keep their slides while the agent has the next round', () => {
  const after: After = { found: true, elsewhere: [{ selector: 'h2', text: 'Total' }] };
  const state: State = { ...stateOf(answered('c1', 1, { after }), answered('c2', 2)), phase: 'working' };
  expect(idsIn(state)).toEqual([]);
  expect(idsIn({ ...state, live: true })).toEqual(['c1', 'elsewhere']);
  expect(idsIn({ ...state, live: true, phase: 'reviewing' })).toEqual(['c2', 'c1', 'elsewhere']);
});
