import type { Note, Pin } from '../../../protocol';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';
import type { ToolName } from '../control/tools';
import { subjectOf } from '../model/elements';

const TOOLS: { tool: ToolName; label: string; appliesTo(note: Note, subject?: Pin): boolean }[] = [
  { tool: 'text', label: 'Edit text', appliesTo: (_, pin) => Boolean(pin?.text && !pin.region && !pin.secret) },
  { tool: 'adjust', label: 'Adjust', appliesTo: (_, pin) => Boolean(pin && !pin.region) },
  { tool: 'draw', label: 'Draw', appliesTo: () => true },
];

const ICONS: Record<ToolName, string> = { text: icons.quote, adjust: icons.sliders, draw: icons.edit };

function isUsed(tool: ToolName, { shown }: Note): boolean {
  return { text: shown?.suggestion, adjust: shown?.adjustments, draw: shown?.drawing }[tool] !== undefined;
}

/** The comment box's row of tools, and the one that is open. */
export function ToolRow({ note, onResize }: { note: Note; onResize(): void }) {
  const { tools, model } = useBar();
  const open = tools.open.value;
  const Panel = tools.loaded.value?.Panel;
  const offered = TOOLS.filter(({ appliesTo }) => appliesTo(note, subjectOf(note, model.state.value)?.pin));

  return (
    <>
      <div class="tool-row">
        {offered.map(({ tool, label }) => (
          <Button
            key={tool}
            class={isUsed(tool, note) ? 'quiet used' : 'quiet'}
            aria-pressed={tool === open}
            onClick={() => (tools.open.value = tool === open ? null : tool)}
          >
            <Icon path={ICONS[tool]} />
            {label}
          </Button>
        ))}
      </div>
      {open && Panel && offered.some(({ tool }) => tool === open) && (
        <Panel tool={open} note={note} onResize={onResize} />
      )}
    </>
  );
}
