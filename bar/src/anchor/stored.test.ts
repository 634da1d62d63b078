// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { type Fingerprint, fingerprintOf } from './fingerprint';
import { locate } from './locate';
import { Outline } from './outline';
import { load, store } from './stored';
import { show } from './testing/show';
import pins from './testing/stored-pins.json';

const url = 'http://localhost:3000/';

/** With Ann, Bo and Cy, this is the page on which the first release stored `pins`, since migrated. */
function showTeam(...names: string[]) {
  const rows = names.map((name) => `<li><span>${name}</span><button>Remove</button></li>`).join('');
  show(
    `<h1>Team</h1><p class="lead">Everyone who can sign in</p><ul>${rows}</ul><button>Save</button><footer><button>Save</button></footer>`,
  );
  return new Outline(document.documentElement, () => false);
}
const fingerprintIn = (pin: { selector: string }) => load({ ...pin, url }).steps[0]?.fingerprint as Fingerprint;

test.each(Object.entries(pins))('%s is stored with all that it always had', (_, pin) => {
  const outline = showTeam('Ann', 'Bo', 'Cy');
  const fingerprint = fingerprintOf(outline, document.querySelector(pin.selector) as Element);
  expect(store({ steps: [{ selector: pin.selector, fingerprint }] })).toMatchObject(pin);
});

test.each([
  [pins.rowButton, 'li:first-child button'],
  [pins.paragraph, '.lead'],
  [pins.twinButton, 'footer button'],
])('the stored pin on $selector is found after the rows are sorted', (pin, now) => {
  expect(locate(showTeam('Bo', 'Cy', 'Ann'), fingerprintIn(pin))?.element).toBe(document.querySelector(now));
});

test('a stored pin on a row that has gone finds no other', () => {
  expect(locate(showTeam('Ann', 'Cy'), fingerprintIn(pins.rowButton))).toBeUndefined();
});

test('a pin keeps the frames around it, their addresses and its part', () => {
  const inner = { selector: 'p', url: 'http://localhost:4000/' };
  const part = { quote: 'Total', nth: 1 };
  const pin = JSON.parse(JSON.stringify(store({ steps: [{ selector: 'iframe' }, inner], part })));
  expect(pin).toMatchObject({ selector: 'p', within: ['iframe'] });
  expect(load({ ...pin, url })).toEqual({ steps: [{ selector: 'iframe', url }, inner], part });
});

test('an anchor of an unknown version is ignored', () => {
  const pin = { ...pins.paragraph, url, anchor: { ...pins.paragraph.anchor, v: 3 } };
  expect(load(pin)).toEqual({ steps: [{ selector: 'p.lead', url }] });
});
