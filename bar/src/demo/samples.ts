// Made-up words for the demo's states.
import type { Change, OtherSession, Problem, Reply, Step } from '../protocol';

export const BODIES = [
  'This gets lost on the page. Give it more weight.',
  'Tighten the wording: one line is enough.',
  'Use the brand colour here, as the cart does.',
  'There is too much white space above the products.',
  'On a phone this wraps badly.\nLet it take the full width below 480 px.',
];

export const REPLIES: Reply[] = [
  { status: 'done', body: 'It now has the accent colour.' },
  { status: 'done', body: 'Shortened it.' },
  { status: 'question', body: 'The cart has two colours. The terracotta or the green?' },
  { status: 'declined', body: 'That gap comes from the shared layout, so every page would change.' },
  { status: 'answered', body: 'Yes, both come from the brand’s palette.' },
];

export const CHANGES: Change[] = [
  { property: 'color', from: 'rgb(38, 34, 30)', to: 'rgb(180, 83, 42)' },
  { property: 'margin-top', from: '8px', to: '16px', more: 3 },
  { property: 'padding', from: '24px', to: '8px', of: 'the row' },
  { property: 'order', from: '4th', to: '2nd' },
];

export const HIDDEN: Change = { property: 'display', from: 'block', to: 'none' };

export const STEPS: Step[] = [
  { action: 'navigate', url: `${location.origin}/` },
  { action: 'type', selector: '#search', text: 'Search', value: 'mugs' },
  { action: 'choose', selector: '#sort', text: 'Sort by', value: 'Price' },
  { action: 'click', selector: '#add', text: 'Add to cart' },
  { action: 'key', value: 'Escape' },
];

export const UNREACHED = 'the step "Add to cart" could not be repeated';

export const UNCERTAIN = 'it looks different each time the page loads';

export const LOST = 'Neither its element nor the controls that led to it are on this page.';

export const PROBLEMS: Problem[] = [
  { kind: 'exception', text: "TypeError: Cannot read properties of null (reading 'total')", url: '/cart.js', count: 1 },
  { kind: 'console', text: 'Each child in a list should have a unique "key" prop.', count: 6 },
  { kind: 'request', text: 'GET 404 Not Found', url: '/api/recommendations', count: 2 },
];

const other = (branch: string, hue: number, phase: OtherSession['phase'], ready: boolean): OtherSession => ({
  id: branch,
  label: { folder: 'storefront', branch, name: '', hue },
  phase,
  round: 2,
  ready,
});

export const OTHERS = [other('checkout', 40, 'reviewing', true), other('search', 300, 'working', false)];

/** The nth of some samples, which repeat. */
export const nth = <T>(samples: readonly T[], index: number) => samples.at(index % samples.length) as T;

export const UNMET = [
  { property: 'font-size', wanted: '32px', got: '28px' },
  { property: 'color', wanted: '#b4532a', got: 'rgb(31, 41, 55)' },
  { property: 'text', wanted: 'Add to your basket', got: 'Add to cart' },
];
