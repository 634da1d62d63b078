import { expect, test } from 'vitest';
import type { Caret } from '../../host/host';
import { mergeDraft, toDraft } from './draft';
import { createModel } from './model';
import { newNote } from './note';

test('a new document gets back the text, the tool and the focus', () => {
  const before = createModel();
  before.general.value = newNote({ body: 'general', images: ['a'] });
  before.floating.value = newNote({ body: 'edit', edits: 'c1' });
  before.aside.value = [newNote({ body: 'later', reopens: 'c2' })];
  before.selecting.value = true;

  const after = createModel();
  mergeDraft(after, structuredClone(toDraft(before, { typing: 'floating' })));
  expect(after.openNotes.value).toEqual(before.openNotes.value);
  expect(after.aside.value).toEqual(before.aside.value);
  expect(after.selecting.value).toBe(true);
  expect(after.focusRequest.value).toMatchObject({ on: 'floating' });
});

test('what was written before the draft arrived is kept with it', () => {
  const model = createModel();
  model.general.value = newNote({ body: ' and more' });
  model.floating.value = newNote({ body: 'new', reopens: 'c2' });
  mergeDraft(model, { notes: [newNote({ body: 'some' }), newNote({ body: 'old', reopens: 'c1' })] });
  expect(model.openNotes.value.map(({ body }) => body)).toEqual(['some and more', 'new']);
  expect(model.aside.value.map(({ body }) => body)).toEqual(['old']);
});

test('the list is reopened only on the way to one of its comments', () => {
  const before = createModel();
  before.panel.value = 'list';
  const reopened = (scrollTarget: string | null) => {
    const after = createModel();
    mergeDraft(after, toDraft(before, { scrollTarget }));
    return after.panel.value;
  };
  expect([reopened('c1'), reopened(null)]).toEqual(['list', null]);
});

test.each<[string, Caret, string, number, string, Caret]>([
  ['nothing typed keeps the selection', [4, 1], '', 0, 'abcdef', [4, 1]],
  ['typed at the end', [0, 0], 'XY', 0, 'abcdefXY', [0, 0]],
  ['typed in the middle', [3, 3], 'XY', 0, 'abcXYdef', [3, 3]],
  ['typed over a selection', [4, 1], 'X', 0, 'abXf', [1, 1]],
  ['erased, then typed', [1, 1], 'X', 2, 'abcXf', [1, 1]],
  ['a selection erased', [4, 1], '', 1, 'abf', [1, 1]],
  ['more erased than there is', [4, 4], '', 9, 'cdef', [4, 4]],
])('keys pressed before the draft arrives go to its caret: %s', (_, caret, typed, erased, body, caretAfter) => {
  const model = createModel();
  model.resuming.value = true;
  model.general.value = newNote({ body: typed });
  model.earlyBackspaces.value = erased;
  const notes = [newNote({ body: 'general' }), newNote({ body: 'abcdef', edits: 'c1' })];
  mergeDraft(model, { notes, ui: { typing: 'floating', caret } });
  expect(model.openNotes.value.map((note) => note.body)).toEqual(['general', body]);
  expect(model.focusRequest.value).toEqual({ on: 'floating', caret: caretAfter });
});

test('a stored draft with a general comment in each box opens whole', () => {
  const model = createModel();
  const notes = [newNote({ body: 'in the bar' }), newNote({ body: 'continued' })];
  mergeDraft(model, { notes, ui: { typing: 'general' } });
  expect(model.openNotes.value).toMatchObject(notes);
});
