import { expect, test } from 'vitest';
import { wakePrompt } from './wake-prompt';

test.each([
  ['', '`gloss wait`'],
  ['mobile', '`gloss wait --name=mobile`'],
  ["Jo's $cart", "`gloss wait --name='Jo'\\''s $cart'`"],
])('the prompt for the session named “%s” holds %s', (name, command) => {
  expect(wakePrompt({ name })).toContain(command);
});
