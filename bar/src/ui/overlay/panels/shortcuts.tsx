import { isMac } from '../../../page/shortcuts';
import { TitledPanel } from './panel';

const SHORTCUTS = [
  ['Turn Select on or off', 'Alt Shift S'],
  ['Go to the bar', 'Alt Shift G'],
  ['Aim at the parent or a child', '↑ ↓'],
  ['Aim at a sibling', '← →'],
  ['Pick, or add the comment', 'Enter'],
  ['With a box open: add or remove an element', 'Shift Click'],
  ['Start a new line', 'Shift Enter'],
  ['In Changes: resolve and go on', 'Enter'],
  ['In Changes: previous or next', '← →'],
  ['In Changes, or on a marker: reply', 'R'],
  ['Close, then leave Select', 'Esc'],
  ['Show this list', '?'],
] as const;

const MAC_KEYS: Partial<Record<string, string>> = { Alt: '⌥', Shift: '⇧', Enter: 'Return' };

export const Shortcuts = () => (
  <TitledPanel name="shortcuts" label="Keyboard shortcuts">
    {SHORTCUTS.map(([action, keys]) => (
      <div key={action} class="shortcut">
        <span>{action}</span>
        {keys.split(' ').map((key) => (
          <kbd key={key}>{(isMac() && MAC_KEYS[key]) || key}</kbd>
        ))}
      </div>
    ))}
    {isMac() && <p class="hint">In a text field, where ⌥⇧ types a letter, add ⌘.</p>}
    <p class="hint">In Select, drag to comment on an area. Paste or drop a picture into any box.</p>
  </TitledPanel>
);
