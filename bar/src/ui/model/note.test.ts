import { describe, expect, test } from 'vitest';
import type { Note, Pin } from '../../protocol';
import { EMPTY_STATE } from './model';
import { continues, countWritten, remainder } from './note';

const state = {
  ...EMPTY_STATE,
  comments: [
    { id: 'c1', body: 'unsent', page: '', sentIn: null },
    { id: 'c2', body: 'sent', page: '', sentIn: 1 },
  ],
};
const note = (about: Partial<Note>): Note => ({ key: 'old', body: '', ...about });
const pin = (about: Partial<Pin>): Pin => ({
  url: 'http://localhost/cart',
  selector: '#total',
  tag: 'p',
  text: 'Total',
  box: { x: 0, y: 0, width: 10, height: 10 },
  viewport: { width: 800, height: 600 },
  ...about,
});

test('a reply continues only the reply to the same comment', () => {
  expect(continues(state, note({ replyTo: 'c1' }), note({ replyTo: 'c1' }))).toBe(true);
  expect(continues(state, note({ replyTo: 'c1' }), note({ replyTo: 'c2' }))).toBe(false);
  expect(continues(state, note({ reopens: 'c1' }), note({ replyTo: 'c1' }))).toBe(false);
});

describe('remainder', () => {
  test.each([
    ['nothing typed since', 'one', 'one', ''],
    ['typed after it', 'one', 'onetwo', 'two'],
    ['typed inside it', 'one four', 'one two four', 'two '],
    ['partly deleted', 'one two', 'one', 'one'],
    ['replaced', 'one', 'other', 'other'],
  ])('%s', (_, sent, now, left) => {
    expect(remainder(note({ body: now }), note({ body: sent }), 'new')).toMatchObject({ key: 'new', body: left });
  });

  test('keeps only the pictures pasted since', () => {
    expect(remainder(note({ images: ['a', 'b'] }), note({ images: ['a'] }), 'new').images).toEqual(['b']);
  });

  test('keeps the whole of an edit that has gone on', () => {
    const sent = note({ edits: 'c1', body: 'one' });
    expect(remainder({ ...sent, body: 'one two' }, sent, 'new').body).toBe('one two');
    expect(remainder({ ...sent, images: ['a'] }, sent, 'new').body).toBe('one');
  });
});

describe('continues', () => {
  const nth = 'li:nth-child(2)';
  test.each<[string, Partial<Note>, Partial<Note>, boolean]>([
    ['the same element, moved', { pin: pin({}) }, { pin: pin({ box: { x: 5, y: 5, width: 1, height: 1 } }) }, true],
    ['another element', { pin: pin({}) }, { pin: pin({ selector: '#tax' }) }, false],
    ['another page', { pin: pin({}) }, { pin: pin({ url: 'http://localhost/' }) }, false],
    ['the next row in its place', { pin: pin({ selector: nth }) }, { pin: pin({ selector: nth, text: 'Tax' }) }, false],
    ['the same edit', { edits: 'c1' }, { edits: 'c1' }, true],
    ['an edit, for a new pin on its element', { edits: 'c1', pin: pin({}) }, { pin: pin({}) }, false],
    ['an edit of a sent comment, for a new pin', { edits: 'c2', pin: pin({}) }, { pin: pin({}) }, true],
    ['another Not fixed', { reopens: 'c1' }, { reopens: 'c2' }, false],
  ])('%s', (_, begun, wanted, expected) => {
    expect(continues(state, note(begun), note(wanted))).toBe(expected);
  });
});

test('blank notes and edits would add no comment', () => {
  expect(countWritten(state, [note({ body: 'new' }), note({ body: ' \n' }), note({ body: 'edit', edits: 'c1' })])).toBe(
    1,
  );
});

test('an edit of a comment that has been sent or deleted would add one', () => {
  expect(countWritten(state, [note({ body: 'edit', edits: 'c2' }), note({ body: 'edit', edits: 'c3' })])).toBe(2);
});
