import { expect, test } from 'vitest';
import { routeOf } from './route';

const route = (path: string) => routeOf(`http://localhost${path}`);

test.each([
  ['/docs', '/docs#install'],
  ['/docs', '/docs/'],
  ['/', '/index.html'],
  ['/', '/#/'],
  ['/?a=1&b=2', '/?b=2&a=1&utm_source=mail'],
  ['/#/cart', '/#/cart#total'],
])('%s and %s are one page', (a, b) => {
  expect(route(a)).toBe(route(b));
});

test.each([
  ['/docs', '/blog'],
  ['/?page=1', '/?page=2'],
  ['/#/a', '/#/b'],
  ['/#!a', '/#!b'],
  ['/#users/1', '/#users/2'],
  ['/', '/#/a'],
])('%s and %s are different pages', (a, b) => {
  expect(route(a)).not.toBe(route(b));
});
