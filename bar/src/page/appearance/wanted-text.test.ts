import { expect, test } from 'vitest';
import { hasSuggestedText } from './wanted-text';

test.each([
  ['the whole text', { suggestion: 'Your orders', now: 'Your orders' }, true],
  ['other spacing', { suggestion: ' Your\norders', now: 'Your\u00a0orders' }, true],
  ['decomposed accents', { suggestion: 'Cafe\u0301', now: 'Café' }, true],
  ['another case', { suggestion: 'Your orders', now: 'Your Orders' }, false],
  ['a case that a style gives', { suggestion: 'Your orders', now: 'YOUR ORDERS', ignoreCase: true }, true],
  ['more words than were asked for', { suggestion: 'Orders', now: 'Orders today' }, false],
  ['no text', { suggestion: '', now: '' }, true],
  ['a quote', { quote: 'red', suggestion: 'blue', before: 'A red hat', now: 'A blue hat' }, true],
  ['a quote, with another edit', { quote: 'red', suggestion: 'blue', before: 'A red hat', now: 'A blue cap' }, true],
  ['a quote that stands twice', { quote: 'red', suggestion: 'blue', before: 'red, red', now: 'red, blue' }, true],
  ['words that were there before', { quote: 'red', suggestion: 'blue', before: 'red, blue', now: 'red, blue' }, false],
  ['a quote to shorten', { quote: 'red hat', suggestion: 'hat', before: 'A red hat', now: 'A red hat' }, false],
  ['a lengthened quote', { quote: 'hat', suggestion: 'red hat', before: 'A hat', now: 'A red hat' }, true],
  ['a removed quote', { quote: 'red', suggestion: '', before: 'A red hat', now: 'A hat' }, true],
  ['a quote to remove', { quote: 'red', suggestion: '', before: 'A red hat', now: 'A red hat' }, false],
  [
    'a quote with extra letters',
    { quote: 'red', suggestion: 'blue', before: 'A red hat', now: 'A blueish hat' },
    false,
  ],
  [
    'a quote with an extra word',
    { quote: 'red', suggestion: 'blue', before: 'A red hat', now: 'A dark blue hat' },
    false,
  ],
  ['a quote replaced, not removed', { quote: 'red', suggestion: '', before: 'A red hat', now: 'A blue hat' }, false],
  ['a removed first word', { quote: 'Red', suggestion: '', before: 'Red hat', now: 'hat' }, true],
  [
    'a case that a style hides',
    { quote: 'Hat', suggestion: 'hat', before: 'A Hat', now: 'A Hat', ignoreCase: true },
    undefined,
  ],
  ['a quote in a long text', { quote: 'red', suggestion: 'blue', now: 'A blue hat' }, true],
  ['both texts in a long text', { quote: 'red', suggestion: 'blue', now: 'A blue hat, a red cap' }, undefined],
])('%s', (_, check, met) => expect(hasSuggestedText(check)).toBe(met));
