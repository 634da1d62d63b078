import { expect, test, vi } from 'vitest';
import { createModel, EMPTY_STATE } from '../../model/model';
import { createUndoStack, type Undoable } from './undo';

function setUp() {
  const [model, warn] = [createModel(), vi.fn()];
  const undo = createUndoStack({ model, warn });
  const perform = (text: string, more?: Partial<Undoable>) => undo.perform({ text, apply() {}, revert() {}, ...more });
  return { model, warn, undo, perform, offered: () => undo.entries.value.map(({ text }) => text) };
}

test('Undo means the latest action, even before the session has answered it', async () => {
  const { undo, perform, offered } = setUp();
  const revert = vi.fn();
  await perform('first');
  void perform('second', { apply: () => new Promise(() => {}), revert });
  await undo.undoLatest();
  expect(revert).toHaveBeenCalledOnce();
  expect(offered()).toEqual(['first']);
});

test('an action that was refused is not offered', async () => {
  const { warn, perform, offered } = setUp();
  await perform('refused', { apply: () => Promise.reject('No.') });
  expect([offered(), warn.mock.calls]).toEqual([[], [['No.']]]);
});

test('an action is not offered once it has been reverted in another way, or in the next review', async () => {
  const { model, perform, offered } = setUp();
  await perform('deleted');
  await perform('resolved', { isInEffect: ({ round }) => round === 1 });
  model.state.value = { ...EMPTY_STATE, round: 2 };
  expect(offered()).toEqual(['deleted']);
  model.state.value = { ...EMPTY_STATE, reviewId: 'next' };
  expect(offered()).toEqual([]);
});
