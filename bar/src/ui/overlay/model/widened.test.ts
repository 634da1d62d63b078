import { expect, test } from 'vitest';
import type { Pin, Shown } from '../../../protocol';
import { withToolChangesAsText } from './widened';

const widen = (body: string, shown?: Shown) =>
  withToolChangesAsText({ key: 'k', body, shown, pin: { tag: 'b', text: 'Ann' } as Pin });

test('a suggestion and adjustments become words that name their element', () => {
  const adjustments = [{ property: 'font-size', from: '20px', to: '32px' }];
  expect(widen('Tighter. ', { suggestion: 'Anna', adjustments })).toEqual({
    body: 'Tighter.\nIn the <b> “Ann”: change the text to “Anna”; change font-size from 20px to 32px.',
    shown: undefined,
  });
});

test('a chosen variable keeps its name', () => {
  const adjustments = [{ property: 'color', from: 'rgb(0, 0, 0)', to: 'rgb(255, 0, 0)', variable: '--brand' }];
  expect(widen('', { adjustments })?.body).toBe('In the <b> “Ann”: change color from rgb(0, 0, 0) to var(--brand).');
});

test('an empty suggestion is kept as a removal, and a drawing stays', () => {
  const drawing = { picture: 'a.png', strokes: [[1, 2, 3, 4, 5, 6]] };
  expect(widen('', { suggestion: '', drawing })).toEqual({
    body: 'In the <b> “Ann”: remove the text.',
    shown: { drawing },
  });
});

test('a note with neither is left alone', () => {
  expect(widen('Tighter.')).toBeNull();
});
