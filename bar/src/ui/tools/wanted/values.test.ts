import { expect, test } from 'vitest';
import { type Context, displayed, nudged, parseValue, swatchesOf } from './values';

const RED = 'rgb(255, 0, 0)';
const context: Context = {
  fontSizes: { own: 20, parent: 10, root: 16 },
  variables: { '--red-500': 'red', '--ink': '0 100% 50%', '--brand': '#F00', '--space': '0.5rem', '--bold': '600' },
  colourOf: (text) => (['red', '#f00', '#600', 'hsl(0 100% 50%)'].includes(text) ? RED : undefined),
};

test.each([
  ['font-size', '32', '32px'],
  ['font-size', ' 32 PX; ', '32px'],
  ['font-size', '1.5rem', '24px'],
  ['font-size', '1.5em', '15px'],
  ['font-size', '120%', '12px'],
  ['font-size', '12pt', '16px'],
  ['font-weight', '600', '600'],
  ['font-weight', 'Bold', '700'],
  ['padding', '8 16', '8px 16px'],
  ['padding', '8 px, 16 px 8 16', '8px 16px'],
  ['padding', '.5em 10', '10px'],
  ['margin', '-4 0 2', '-4px 0px 2px'],
  ['gap', 'normal', '0px'],
  ['border-radius', '50%', '50%'],
  ['color', '#F00', RED],
  ['color', 'f00', RED],
  ['background-color', 'red', RED],
])('%s: %j is %s', (property, typed, to) => {
  expect(parseValue(property, typed, context)).toEqual({ to });
});

test('a variable gives its value and its name', () => {
  for (const typed of ['--brand', 'var( --brand )']) {
    expect(parseValue('color', typed, context)).toEqual({ to: RED, variable: '--brand' });
  }
  expect(parseValue('gap', '--space', context)).toEqual({ to: '8px', variable: '--space' });
});

test.each([
  ['font-size', 'big', 'font-size takes a size'],
  ['font-size', '8 16', 'font-size takes a size'],
  ['font-weight', '600px', 'from 1 to 1000'],
  ['padding', '-1', 'padding takes sizes'],
  ['padding', '5%', 'padding takes sizes'],
  ['margin', '1 2 3 4 5', 'margin takes sizes'],
  ['color', '--space', 'color takes a colour'],
  ['color', '--none', 'no variable --none'],
])('%s: %j is refused', (property, typed, words) => {
  expect(parseValue(property, typed, context)).toEqual({ error: expect.stringContaining(words) });
});

test.each([
  ['font-size', '20px', 1, '21px'],
  ['font-size', '1.5rem', -1, '1.4rem'],
  ['padding', '8 16', -10, '0px 6px'],
  ['margin', '0px', -1, '-1px'],
  ['gap', 'normal', 1, '1px'],
  ['font-weight', 'bold', 10, '800'],
  ['font-size', '--space', 1, undefined],
  ['color', '123', 1, undefined],
])('%s: %j nudged by %d is %j', (property, text, steps, want) => {
  expect(nudged(property, text, steps)).toBe(want);
});

test('colours are shown short, and variables with a meaning come first', () => {
  expect([RED, 'rgba(0, 0, 0, 0.5)'].map(displayed)).toEqual(['#ff0000', 'rgba(0, 0, 0, 0.5)']);
  expect(swatchesOf(context).map(({ name }) => name)).toEqual(['--brand', '--ink', '--red-500']);
});
