// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import texts from '../../../browser/redact/testdata/texts.json';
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

const field = (label: string, value: string, attributes = '') =>
  show(`<label for=a>${label}</label><input id=a class=it value="${value}" ${attributes}>`);

test.each([
  ['Verification code', 'A7K2QX'],
  ['2FA code', '582047'],
  ['', '44712093', 'name=otpCode'],
  ['', '447120', 'name=mfa_code'],
  ['', '447120', 'name=code'],
  ['PIN', 'a1b2'],
  ['Card PIN (4 digits)', '1234'],
  ['Code *', '582047'],
  ['Enter the 6-digit code', '582 047'],
  ['Enter the code we sent to your phone', '582047'],
  ['Credit card', '4000'],
  ['Card', '4000 05'],
  ['', '58204714', 'name=OTPCode'],
  ['', '58204713', 'title="Verification code"'],
  ['', '7351', 'name=pincode'],
  ['PIN code', '560001'],
  ['Enter the 6-digit code below', '582046', 'name=code'],
  ['Email verification', '582047', 'name=code'],
  ['Card verification value', '8317'],
  ['Confirmation code', 'XK4P2Z'],
  ['Auth cookie', 'madeup'],
  ['API tokens', 'madeup'],
  ...['userSession', 'passWord', 'APIkey', 'JWTs', 'CVV2', 'OTP1', 'cardcsc', 'sessionStorage'].map(
    (name): [string, string, string] => ['', 'madeup', `name=${name}`],
  ),
  ['Mot de passe', 'madeup'],
  ['Reference', '4000 0566 5566 5556'],
  ['Search', 'sk_live_madeup1234'],
  ['Value', '0123456789abcdef0123456789abcdef'],
  ['Value', 'q7Zp2Lx9Vb4Nc8Rt1Yw6Hs3Jd5Kf0Gm2'],
])('a field labelled "%s" that holds %s is secret', (label, value, attributes?: string) => {
  expect(secret.inText(field(label, value, attributes))).toBe(true);
});

test.each([
  ['Postal code', '10115', 'name=code'],
  ['PIN code', '560001', 'autocomplete=postal-code'],
  ['Pincode', '560001'],
  ['PIN code', '560001', 'name=pincode'],
  ['Author code', 'TOLKIEN'],
  ['Booking confirmation code', 'XK4P2Z', 'name=confirmationCode'],
  ['Engine cc', '1600'],
  ['Commit', 'ee3f7df95eca157692e441b9a2147ee40011616d'],
  ['Sort', 'SORT_KEY=name'],
  ['Promo code', '202700', 'name=code'],
  ['Country code', '49'],
  ['Code', 'SAVE10', 'name=code'],
  ['Pin to top', '1'],
  ['Pin title', 'Lisbon'],
  ['Card title', '2027'],
  ['Name on card', 'Ann Lee'],
  ['Credit card holder', 'Ann Lee'],
  ['Quantity', '1200'],
  ['Year', '2027'],
  ['Phone', '+49 30 901820'],
  ['Order number', '4000056655665557'],
  ['Max tokens', '4096'],
  ['Session title', 'Keynote'],
  ['Secretary', 'Ann'],
  ['Id', '3f2b8c1e-5d4a-4e7b-9c3d-2a1b0c9d8e7f'],
  ['Class', 'AbstractSingletonProxyFactoryBean2'],
])('a field labelled "%s" that holds %s is not', (label, value, attributes?: string) => {
  expect(secret.inText(field(label, value, attributes))).toBe(false);
});

test.each([
  ['<label>Verification code</label><input class=it value=A7K2QX>', true],
  ['<label>API key</label><div><input class=it value=madeup></div>', true],
  ['<h3>Enter your 2FA code</h3><p>Open your app.</p><input class=it placeholder=123456 value=582042>', true],
  ['<h3>Enter your 2FA code</h3><label>Postcode <input class=it value=10115></label>', false],
  ['<h3>Verification code</h3><input><input class=it value=10115>', false],
  ['<h3>API tokens</h3><input class=it placeholder=Search value=2027>', false],
  ['<form><input name=city><label>PIN code <input class=it value=560001></label></form>', false],
])('the words around %s make it secret: %s', (html, expected) => {
  expect(secret.inText(show(html))).toBe(expected);
});

const boxes = (box: (n: number) => string) => [1, 2, 3, 4, 5, 6].map(box).join('');

test.each([
  [
    `<fieldset><legend>Verification code</legend>${boxes((n) => `<label>Digit ${n} <input value=7></label>`)}</fieldset>`,
    true,
  ],
  [`<h1>Verification code</h1><p>Check your phone.</p><div>${boxes(() => '<input value=7>')}</div>`, true],
  [`<div>${boxes((n) => `<input class=box${n} value=7>`)}</div>`, true],
  [`<form><input name=email value=ann@example.com>${boxes(() => ' - <input value=7>')}</form>`, true],
  [`<div>${['S', 'M', 'L', 'XL'].map((size) => `<label>${size} <input value=7></label>`).join('')}</div>`, false],
  [`<div>${boxes(() => '<span>Apples</span><input value=7>')}</div>`, false],
  [`<table><tr><th>Mon<tr>${boxes(() => '<td><input value=7></td>')}</table>`, false],
  [`<div>${'<span><input maxlength=1 value=7></span>'.repeat(6)}</div>`, true],
  [`<div><input autocomplete=one-time-code value=7>${'<input value=7>'.repeat(5)}</div>`, true],
  [`<fieldset><legend>Card number</legend>${'<input maxlength=4 value=4000>'.repeat(4)}</fieldset>`, true],
  [`<p>Enter your code</p><div>${'<input value=7>'.repeat(6)}</div>`, true],
  [`<p>Quantities</p><div>${'<input value=7>'.repeat(6)}</div>`, false],
  [`<form>${['a', 'otp', 'b', 'qty'].map((name) => `<label>${name}<input value=7></label>`).join('')}</form>`, false],
])('the last box of %s is secret: %s', (html, expected) => {
  show(html);
  expect(secret.inText([...document.querySelectorAll('input')].at(-1) as Element)).toBe(expected);
});

test("a card's number stays secret while it is deleted, and where the page repeats it", () => {
  const input = field('Reference', '4000056655665556') as HTMLInputElement;
  secret.noteTyped(input, input.value);
  input.value = '400005665566555';
  expect(secret.inText(input)).toBe(true);
  input.value = 'A-1041';
  expect(secret.inText(input)).toBe(false);

  secret.noteTyped(input, '582047');
  expect(secret.mask('Code 5 8 2 0 4 7, order 15820479', 80)).toBe('Code ***, order 15820479');
  secret.noteTyped(input, 'admin');
  expect(secret.mask('admin', 80)).toBe('admin');
});

test.each([...Object.entries(texts.masked), ...texts.kept.map((text) => [text, text] as const)])(
  'the text %j is masked as the supervisor masks it',
  (text, masked) => expect(secret.mask(text, 200)).toBe(masked),
);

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
