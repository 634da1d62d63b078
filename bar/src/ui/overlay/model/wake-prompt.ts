import type { Label } from '../../../protocol';

const shellWord = (word: string) => (/^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** A prompt that the reviewer can paste to an agent that is not listening. It contains no text from the page. */
export function wakePrompt({ name }: Pick<Label, 'name'>): string {
  const command = name ? `gloss wait --name=${shellWord(name)}` : 'gloss wait';
  return `Run \`${command}\` to get my Gloss review, and answer each round until I approve.`;
}
