// Distinguishes names that people wrote from generated names, which change from build to build.
import { cached } from './text';

/** Each pattern matches the names that one family of tools generates. */
const GENERATED = [
  /[:«»]|^_[rR]_|[-_]_[rR]_/, // React's useId; also Tailwind's variants, which do not identify an element either
  /^(radix|headlessui|react-aria\d*|react-select|base-ui|reka|bits|melt|downshift|floating-ui|rc[-_]\w+|el-id|pv_id)[-_]/,
  /^(css|sc|jsx|svelte|astro|emotion|tss|makeStyles|mantine(?=-[a-z\d]{6,9}$)|_?ng(content|host)?|data-v)-/,
  /^(jss|ember|ext-gen|yui_|mui-|v-|s|c|uid-?|id-?|input-|ui-id-|tippy-)\d[\d_-]*$/, // counters
  /^(mat|cdk|ngb|ion)-.*\d$|^ag-\d|^select2-.*-result-/,
  /^_|___/, // Vite's CSS modules, Griffel
  /^[A-Za-z][A-Za-z\d-]*_[A-Za-z][\w-]*__[\w-]{5}$|[-_]module(__|_|-)/, // webpack's and Turbopack's CSS modules
  /\d{5}/, // timestamps and database keys
];

/** Whether a run of letters and digits looks random. */
function isNoise(part: string): boolean {
  if (part.length < 5) return false;
  // Digits among letters, but not "col12", "2xlarge" or "step2Title".
  if (/\d/.test(part) && !/^\d*[a-zA-Z]*$|^[a-zA-Z]+\d+([A-Z][a-z]{2,})*$/.test(part)) return true;
  if (/^(?=.*\d)[\da-f]{6,}$/.test(part)) return true;
  // Random capitals, as in styled-components' "kXyZab". Real camel case has longer words, each with a vowel.
  const humps = part.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  const odd = humps.filter((hump) => hump.length < 3 || !/[aeiouy]|^(btn|html|css|svg|pdf|sms|ctrl)$/i.test(hump));
  const idiom = /^(is|on|my|to|of|in|by|up|no|go|js|id|ui|ok)$/i;
  return odd.filter((hump) => !idiom.test(hump)).length * 2 >= humps.length && humps.length > 0;
}

/** Whether an id, class or attribute value looks made up by a tool. */
export const isGenerated = cached(
  (name) =>
    name.length > 60 || GENERATED.some((pattern) => pattern.test(name)) || name.split(/[^a-zA-Z\d]+/).some(isNoise),
);

const STATE =
  /^(is|has)-|(^|[-_])(active|open(ed)?|closed|selected|current|checked|disabled|hover(ed)?|focus(ed|Visible)?|show(n|ing)?|hidden|visible|expanded|collapsed|loading|loaded|present|past|future|on|off|odd|even)$/i;
const UTILITY =
  /[[\]/.!@%]|^-?([mp][trblxyse]?|[whzd]|gap|space|text|bg|font|border|rounded|shadow|flex|grid|col|items|justify|align|self|min|max|size|leading|tracking|opacity|overflow|inset|top|left|right|bottom|ring|cursor|transition|duration|float|inline|whitespace|shrink|grow|outline|object|divide)(-|$)|^(block|relative|absolute|fixed|sticky|truncate|uppercase|underline|italic|group|peer|clearfix)$/;

export const isState = cached((name) => STATE.test(name));
const isMeaningful = cached((name) => !isState(name) && !UTILITY.test(name) && !isGenerated(name));

/** The classes that say what an element is, rather than how it looks or what state it is in. */
export const meaningfulClasses = (element: Element): string[] => [...element.classList].filter(isMeaningful);

export const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
