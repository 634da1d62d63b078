import type { Prompt } from '../../../protocol';

const MAX_VALUE = 60;

function quote(text: string): string {
  const characters = [...text];
  return `“${characters.slice(0, MAX_VALUE).join('')}${characters.length > MAX_VALUE ? '…' : ''}”`;
}

/** Completes "To see comment 3, …". */
export function promptWords({ step: { action, text, value = '' }, secret, hover, control }: Prompt): string {
  const name = text ? quote(text) : `the outlined ${action === 'type' || action === 'choose' ? 'field' : 'element'}`;
  if (hover) return `point at ${name}`;
  if (secret) return `fill in ${name}`;
  if (action === 'type') return value ? `type ${quote(value)} in ${name}` : `clear ${name}`;
  if (action === 'choose') return `choose ${quote(value)} in ${name}`;
  if (action === 'key') return control ? `press ${value} in ${name}` : `press ${value} in the page`;
  // A click's value is "double" or "right".
  return `${value && `${value}-`}click ${name}`;
}
