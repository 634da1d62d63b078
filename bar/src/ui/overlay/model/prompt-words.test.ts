import { expect, test } from 'vitest';
import type { Prompt, Step } from '../../../protocol';
import { promptWords } from './prompt-words';

test.each<[Step, Partial<Prompt>, string]>([
  [{ action: 'click', text: 'Account' }, {}, 'click “Account”'],
  [{ action: 'click', value: 'right' }, {}, 'right-click the outlined element'],
  [{ action: 'click', text: 'More' }, { hover: true }, 'point at “More”'],
  [{ action: 'type', text: 'Search', value: 'lamp' }, {}, 'type “lamp” in “Search”'],
  [{ action: 'type', value: 'a'.repeat(61) }, {}, `type “${'a'.repeat(60)}…” in the outlined field`],
  [{ action: 'type', text: 'Search' }, {}, 'clear “Search”'],
  [{ action: 'type', text: 'Password' }, { secret: true }, 'fill in “Password”'],
  [{ action: 'choose', text: 'Size', value: 'L' }, {}, 'choose “L” in “Size”'],
  [{ action: 'key', text: 'Search', value: 'Enter' }, { control: {} }, 'press Enter in “Search”'],
  [{ action: 'key', value: 'Control+k' }, {}, 'press Control+k in the page'],
])('%j with %j reads "%s"', (step, more, words) => {
  expect(promptWords({ step, index: 0, ...more })).toBe(words);
});
