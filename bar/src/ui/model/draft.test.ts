import { expect, test } from 'vitest';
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
