// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { runsOfQuote, wholeRun } from '../dom/words';
import { TextPreview } from './text-preview';

/** Each of `nodes` is a text node's data, with "|" between them. */
function preview(nodes: string, text: string, quote?: [words: string, skipped: number]) {
  const texts = nodes.split('|').map((data) => document.createTextNode(data));
  const runs = texts.map(wholeRun);
  const shown = new TextPreview(quote ? runsOfQuote(runs, ...quote) : runs, text);
  return { shown, texts, read: () => texts.map(({ data }) => data).join('|') };
}

test.each([
  ['Orders', 'Your orders', 'Your orders'],
  ['\n  Save\n', 'Save all', '\n  Save all\n'],
  [' |Save', '', ' |'],
  ['Hello |world|!', 'Hello there!', 'Hello |there|!'],
  ['Hello |world', 'Hello worlds', 'Hello |worlds'],
  ['Count: |5', 'Count:5', 'Count:|5'],
  ['Total: |5| items', 'Sum: 5 things', 'Sum: |5| things'],
  ['one |two| three', 'X', 'X||'],
  ['aa|aa', 'aaaaa', 'aa|aaa'],
])('%j as %j is %j, and is put back', (nodes, text, want) => {
  const { shown, read } = preview(nodes, text);
  expect(read()).toBe(want);
  shown.undo();
  expect(read()).toBe(nodes);
});

test('only the selected match of a quote is replaced', () => {
  expect(preview('a red car, a red| car.', 'blue van', ['red car', 1]).read()).toBe('a red car, a blue van|.');
  expect(preview('a red car', 'blue', ['green', 0]).read()).toBe('a red car');
});

test('what the app has written since stays, even if it equals the preview', () => {
  const { shown, texts, read } = preview('one |5| two', 'uno 5 dos');
  (texts[0] as Text).data = 'newer ';
  shown.release(texts[2] as Text);
  shown.undo();
  expect(read()).toBe('newer |5| dos');
});
