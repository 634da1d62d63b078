import { expect, test } from 'vitest';
import { declarationsOf, INSET_VALUE, raiseThresholds, shareOf, shorten, shortenPercentages, toText } from './units';

test.each([
  ['100vh', `calc(100vh - 1*${INSET_VALUE})`],
  ['0 -50dvh', `0 calc(-50dvh - -0.5*${INSET_VALUE})`],
  ['10vmin', `calc(10*min(1vw,1vh - ${INSET_VALUE}/100))`],
])('%s is shortened, and only once', (value, shortened) => {
  expect(shorten(value)).toBe(shortened);
  expect(shorten(shortened)).toBe(shortened);
});

test.each(['100vw', '"100vh"', 'url(hero-100vh.png)', 'var(--100vh)'])('%s is left alone', (value) => {
  expect(shorten(value)).toBe(value);
});

test('percentages are shortened by their share of the inset', () => {
  expect(shortenPercentages('min(50%, 9px)')).toBe(`min(calc(50% - 0.5*${INSET_VALUE}), 9px)`);
  expect(['calc(50% + 8px)', 'calc(8px - 25%)', 'auto'].map(shareOf)).toEqual([0.5, -0.25, 0]);
});

test('declarations are split outside strings, and keep their priority', () => {
  const declarations = declarationsOf('content: "a; b"; top: 0px !important;');
  expect(toText(declarations)).toBe('content:"a; b";top:0px!important');
});

test("only thresholds on the viewport's height are raised", () => {
  const others = '(min-width: 600px) and (max-device-height: 900px)';
  expect(raiseThresholds(`${others} and (height < 30em)`, 44)).toBe(`${others} and (height < calc(30em + 44px))`);
});
