// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { secret } from './secret';

function show(html: string): Element {
  document.body.innerHTML = html;
  return document.querySelector('.it') as Element;
}

test.each([
  '<input class=it type=password>',
  '<input class=it type=hidden>',
  '<input class=it autocomplete=current-password>',
  '<input class=it autocomplete=one-time-code>',
  '<input class=it autocomplete=cc-number>',
  '<input class=it name=api_key>',
  '<input class=it name=card_cvc>',
  '<input class=it id=accessToken>',
  '<input class=it placeholder="Client secret">',
  '<input class=it aria-label="Private key">',
  '<label for=a>API key</label><input class=it id=a>',
  '<textarea class=it name=credentials></textarea>',
  '<div contenteditable aria-label=Token><p class=it></p></div>',
])('the text of %s is secret', (html) => {
  expect(secret.inText(show(html))).toBe(true);
});

test.each([
  '<input class=it name=email>',
  '<input class=it name=className>',
  '<input class=it name=footprint>',
  '<input class=it type=submit name=reset_password>',
  '<textarea class=it name=bio></textarea>',
  '<h2 class=it id=api-keys>API keys</h2>',
  '<div class=it contenteditable aria-label=Notes></div>',
])('the text of %s is not', (html) => {
  expect(secret.inText(show(html))).toBe(false);
});

test('a field is secret if the component around it is named so', () => {
  const root = show('<x-field class=it name=api_key></x-field>').attachShadow({ mode: 'open' });
  expect(secret.inText(root.appendChild(document.createElement('input')))).toBe(true);
});

test('a password stays secret while it is shown', () => {
  const field = show('<input class=it type=password>');
  secret.inValue(field);
  field.setAttribute('type', 'text');
  expect(secret.inText(field)).toBe(true);
});

test("any element's value can be secret", () => {
  expect(secret.inValue(show('<meta class=it name=csrf-token>'))).toBe(true);
  expect(secret.inValue(show('<meta class=it name=viewport>'))).toBe(false);
});
