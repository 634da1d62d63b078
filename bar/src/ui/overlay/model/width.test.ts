import { expect, test } from 'vitest';
import { parseWidth } from './width';

test.each(['1024', '1024px', ' 1024 ', '1024 PX', '1,024', '1023.6', '１０２４'])('%j is 1024', (typed) => {
  expect(parseWidth(typed)).toEqual({ width: 1024 });
});

test.each(['', 'wide', '-500', '50%', '1e3', '1024x768', '40em'])('%j is not a width', (typed) => {
  expect(parseWidth(typed)).toEqual({ error: 'Type a width in pixels, such as 1024.' });
});

test.each(['0', '199', '4001'])('%j is out of range', (typed) => {
  expect(parseWidth(typed)).toEqual({ error: 'Type a width from 200 to 4000 pixels.' });
});
