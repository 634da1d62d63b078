import { expect, test } from 'vitest';
import { chooseBreakpoints } from './breakpoints';

test.each<[string[], number[]]>([
  [
    ['(min-width: 900px)', 'screen and (max-width:600px)'],
    [600, 900],
  ],
  [
    ['(min-width: 40em)', '(width >= 48rem)', '(max-width: 37.5em)'],
    [600, 640, 768],
  ],
  [
    ['(400px <= width < 700px)', '(1000px<width)'],
    [400, 700, 1000],
  ],
  [
    ['(max-width: 767px)', '(min-width: 768px)', '(max-width: 767.98px)', '(min-width: 481px)'],
    [481, 768],
  ],
  [['(min-height: 500px) and (min-width: 820px)', 'print', '(min-device-width: 320px)'], [820]],
  [['(min-width: 0px)', '(min-width: 1px)', '(max-width: 99999px)', ''], []],
])('%j gives %j', (queries, widths) => {
  expect(chooseBreakpoints(queries)).toEqual(widths);
});

test('of many breakpoints, the most used are kept', () => {
  const widths = [300, 400, 500, 600, 700, 800, 900, 1000, 1000, 900];
  expect(chooseBreakpoints(widths.map((width) => `(min-width: ${width}px)`))).toEqual([300, 400, 500, 600, 900, 1000]);
});
