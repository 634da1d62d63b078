import type { Note } from '../../../protocol';
import { Button } from '../components/button';
import { useBar } from '../context';
import type { ToolName } from '../control/tools';

const TOOLS: { tool: ToolName; label: string; appliesTo(note: Note): boolean }[] = [
  { tool: 'text', label: 'Edit text', appliesTo: ({ pin }) => Boolean(pin && !pin.region && pin.text) },
  { tool: 'adjust', label: 'Adjust', appliesTo: ({ pin }) => Boolean(pin && !pin.region) },

  { tool: 'draw', label: 'Draw', appliesTo: () => true },
];

/** The comment box's row of tools, and the one that is open. */
export function ToolRow({ note, onResize }: { note: Note; onResize(): void }) {
  const { tools } = useBar();
  const open = tools.open.value;
  const Panel = tools.loaded.value?.Panel;
  const offered = TOOLS.filter(({ appliesTo }) => appliesTo(note));
  if (offered.length === 0) return null;

  return (
    <>
      <div class="tool-row">
        {offered.map(({ tool, label }) => (
          <Button
            key={tool}
            class="quiet"
            aria-pressed={tool === open}
            onClick={() => (tools.open.value = tool === open ? null : tool)}
          >
            {label}
          </Button>
        ))}
      </div>
      {open && Panel && <Panel tool={open} note={note} onResize={onResize} />}
    </>
  );
}
