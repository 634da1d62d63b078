import type { Bar } from '../bar';
import { h } from './dom';
import { titledPanel } from './panel';

const SHORTCUTS = [
  ['Turn Select on or off', 'Alt Shift S'],
  ['Go to the bar', 'Alt Shift G'],
  ['Aim at the parent or a child', '↑ ↓'],
  ['Aim at a sibling', '← →'],
  ['Pick, or add the comment', 'Enter'],
  ['Start a new line', 'Shift Enter'],
  ['Close, then leave Select', 'Esc'],
  ['Show this list', '?'],
] as const;

export function shortcuts(bar: Bar): HTMLElement {
  const body = h('div');
  bar.store.watch(['panel'], ({ panel }) => {
    if (panel !== 'shortcuts' || body.firstChild) return;
    for (const [action, keys] of SHORTCUTS) {
      body.append(h('div', 'shortcut', h('span', '', action), ...keys.split(' ').map((key) => h('kbd', '', key))));
    }
    body.append(h('p', 'hint', 'In Select, drag to comment on an area. Paste or drop a picture into any box.'));
  });
  return titledPanel(bar, 'shortcuts', 'Keyboard shortcuts', body);
}
