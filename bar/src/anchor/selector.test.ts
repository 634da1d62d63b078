// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { selectorFor } from './selector';
import { show } from './testing/show';

// The cases that depend on the browser's own parser or selector engine are in cmd/e2e/anchor_rules_test.go.
test.each([
  ['<button id=pay data-testid=pay-now it></button>', '[data-testid="pay-now"]'],
  ['<button id=pay class=big it></button>', '#pay'],
  ['<p id=a.b it></p>', '#a\\.b'],
  ['<p id=twice class=first it></p><p id=twice></p>', 'p.first'],
  ['<input id=":r1:" name=email it><input name=phone>', 'input[name="email"]'],
  ['<a href=/cart it></a><a href=/></a>', 'a[href="/cart"]'],
  ['<p class="css-1x2y3z flex mt-2 is-active price" it></p><p></p>', 'p.price'],
  ['<div><p class=Card_title__x7Yz2></p><p class=Card_price__a8Bc3 it></p></div>', 'div > p:nth-of-type(2)'],
  ['<div id=summary><p></p><p></p><p it></p></div><p></p>', '#summary > p:nth-of-type(3)'],
  ['<header><b></b></header><footer><div><b it></b></div></footer>', 'footer b'],
  ['<ul><li data-testid=a><div><b></b></div><li data-testid=b><div><b it></b></div></ul>', '[data-testid="b"] b'],
  ['<ul id=list><li><div><b></b></div><li><div><b it></b></div></ul>', '#list > li:nth-of-type(2) b'],
  ['<p title="Copy sk_live_madeup" class=key it></p><p></p>', 'p.key'],
  ['<img alt="Code for /join?token=madeup" class=code it><img>', 'img.code'],
  ['<input type=password value=hunter2 it><input>', 'input[type="password"]'],
])('in %s the selector is %s', (html, wanted) => {
  const element = show(html) as Element;
  expect(selectorFor(element)).toBe(wanted);
  const matches = (element.getRootNode() as ParentNode).querySelectorAll(wanted);
  expect([...matches].map((one) => one === element)).toEqual([true]);
});
