// Which key presses are steps.

export type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** What has the focus. A `button` is one that the space bar clicks, and a `choice` reports its own changes. */
export type Focus = 'nothing' | 'line' | 'lines' | 'choice' | 'button' | 'other';

/** `ifHandled`: only if the page cancels it. `character`: it may be a shortcut, or a word typed in the wrong place. */
export type Verdict = 'step' | 'ifHandled' | 'character' | 'no';

const NO_KEY = /^(Shift|Control|Alt|AltGraph|Meta|.*Lock|Dead|Process|Unidentified|Compose|Fn|Audio.*|Media.*)$/;
const MOVES = /^(Arrow.*|Page.*|Home|End| )$/;
/** With Control or Command, these edit text or work the browser. */
const TAKEN = /^([acvxyzfglnprtw\d=+-]|Tab|Arrow.*|Page.*|Home|End|Backspace|Delete|Insert)$/i;
const EDITS = /^([acvxyz]|Arrow.*|Home|End|Backspace|Delete|Insert)$/i;

export function judgeKey({ key, ctrlKey, metaKey, altKey }: Press, focus: Focus): Verdict {
  const inField = focus === 'line' || focus === 'lines';
  const isCharacter = [...key].length === 1;
  if (NO_KEY.test(key)) return 'no';
  // Option and AltGr type characters.
  if (altKey && inField && !/^(Enter|ArrowDown)$/.test(key)) return 'no';
  if (ctrlKey || metaKey) {
    if (inField && EDITS.test(key)) return 'no';
    return TAKEN.test(key) ? 'ifHandled' : 'step';
  }
  if (altKey || /^F\d+$/.test(key)) return 'ifHandled';
  if (key === 'Escape' || key === 'Tab') return 'step';
  if (focus === 'choice') return 'no';
  if (focus === 'lines') return /^(Enter|ArrowUp|ArrowDown)$/.test(key) ? 'ifHandled' : 'no';
  if (focus === 'line') return /^(Enter|ArrowUp|ArrowDown)$/.test(key) ? 'step' : 'no';
  if (key === ' ' && focus === 'button') return 'no';
  if (MOVES.test(key)) return focus === 'nothing' ? 'ifHandled' : 'step';
  return isCharacter ? 'character' : 'step';
}

/** As in "Enter", "Shift+Tab" and "Control+k". A bare character already shows its Shift. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  const shifted = shiftKey && (key.length > 1 || key === ' ' || ctrlKey || metaKey || altKey);
  const held = [ctrlKey && 'Control', altKey && 'Alt', metaKey && 'Meta', shifted && 'Shift'];
  return [...held, key === ' ' ? 'Space' : key].filter(Boolean).join('+');
}
