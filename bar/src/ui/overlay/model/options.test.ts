import { expect, test } from 'vitest';
import type { Comment } from '../../../protocol';
import { isBlank } from '../../model/note';
import { choiceOf, noteChoosing, optionsOf } from './options';
import { type Thread, threadsOf } from './thread';

const offer = (...labels: string[]) =>
  ({ status: 'question', body: '', round: 2, options: labels.map((label) => ({ label })) }) as const;
const asked: Comment = {
  id: 'c1',
  body: 'show me',
  page: '',
  sentIn: 1,
  replies: [offer('Old'), offer('A', 'B'), offer()],
};
const answer = (about: Partial<Comment>): Comment => ({
  id: 'c2',
  body: '',
  page: '',
  sentIn: null,
  replyTo: 'c1',
  ...about,
});
const threadOf = (...comments: Comment[]) => threadsOf(comments)[0] as Thread;

test('the latest options can be picked until the thread is answered or resolved', () => {
  expect(optionsOf(threadOf(asked, answer({})))).toEqual([{ label: 'A' }, { label: 'B' }]);
  expect(optionsOf(threadOf(asked, answer({ sentIn: 2 })))).toBeUndefined();
  expect(optionsOf(threadOf({ ...asked, resolved: true }))).toBeUndefined();
});

test('a choice makes a reply, or changes the unsent one and keeps its words', () => {
  expect(noteChoosing(threadOf(asked), 'A')).toMatchObject({ replyTo: 'c1', body: '', shown: { choice: 'A' } });
  const picked = threadOf(
    asked,
    answer({ typed: 'but darker', shown: { choice: 'A' } }),
    answer({ id: 'c3', body: 'also' }),
  );
  expect(choiceOf(picked)).toBe('A');
  expect(noteChoosing(picked, 'B')).toMatchObject({ edits: 'c2', body: 'but darker', shown: { choice: 'B' } });
  expect(isBlank(noteChoosing(picked))).toBe(false);
  expect(isBlank(noteChoosing(threadOf(asked, answer({ shown: { choice: 'A' } }))))).toBe(true);
});
