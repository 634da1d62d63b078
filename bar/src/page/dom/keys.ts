// Decides which key presses are recorded as steps.

export type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/**
 * The kind of element that has the focus. `line` and `lines` are single-line and multi-line text fields. The space bar
 * clicks a `button`, and a `choice` reports its changes through `input` events.
 */
export type Focus = 'nothing' | 'line' | 'lines' | 'choice' | 'button' | 'other';

/**
 * Whether a key press is recorded. `ifHandled`: only if the page calls `preventDefault`. `character`: it may be a
 * shortcut, or part of a word typed outside a field.
 */
export type KeyKind = 'step' | 'ifHandled' | 'character' | 'no';

const NO_KEY = /^(Shift|Control|Alt|AltGraph|Meta|.*Lock|Dead|Process|Unidentified|Compose|Fn|Audio.*|Media.*)$/;
const MOVES = /^(Arrow.*|Page.*|Home|End| )$/;
/** With Control or Command, these keys edit text or are browser shortcuts. */
const RESERVED = /^([acvxyzfglnprtw\d=+-]|Tab|Arrow.*|Page.*|Home|End|Backspace|Delete|Insert)$/i;
const EDITS = /^([acvxyz]|Arrow.*|Home|End|Backspace|Delete|Insert)$/i;

export function classifyKey({ key, ctrlKey, metaKey, altKey }: Press, focus: Focus): KeyKind {
  const inField = focus === 'line' || focus === 'lines';
  const isCharacter = [...key].length === 1;
  if (NO_KEY.test(key)) return 'no';
  // Option and AltGr type characters.
  if (altKey && inField && !/^(Enter|ArrowDown)$/.test(key)) return 'no';
  if (ctrlKey || metaKey) {
    if (inField && EDITS.test(key)) return 'no';
    return RESERVED.test(key) ? 'ifHandled' : 'step';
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

/**
 * A name such as "Enter", "Shift+Tab" or "Control+k". Shift is omitted for a plain character, which already reflects
 * it.
 */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  const shifted = shiftKey && (key.length > 1 || key === ' ' || ctrlKey || metaKey || altKey);
  const held = [ctrlKey && 'Control', altKey && 'Alt', metaKey && 'Meta', shifted && 'Shift'];
  return [...held, key === ' ' ? 'Space' : key].filter(Boolean).join('+');
}
