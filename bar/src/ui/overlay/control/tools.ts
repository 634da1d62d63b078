// Which of the comment box's tools is open, and the loading of their script.
import * as signals from '@preact/signals';
import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import * as preact from 'preact';
import * as hooks from 'preact/hooks';
import * as jsx from 'preact/jsx-runtime';
import type { Drawing, Note } from '../../../protocol';
import type { Bar } from '../../bar';

export type ToolName = 'text' | 'adjust' | 'draw';

export interface PanelProps {
  tool: ToolName;
  note: Note;
  /** Call it when the panel's height changes, so that the box can move. */
  onResize(): void;
}

export interface DrawTool {
  Sheet: preact.FunctionComponent<{ note: Note }>;
  Thumbnail: preact.FunctionComponent<{ note: Note; drawing: Drawing }>;
}

/** What the lazy tools script provides. */
export interface Tools {
  draw: DrawTool;
  Panel: preact.FunctionComponent<PanelProps>;
  /** Adds a picture of the preview to a note that is about to be sent. Throws if a field holds an invalid value. */
  prepare(note: Note): Promise<Note>;
}

export interface ToolControl {
  open: Signal<ToolName | null>;
  /** The page may be showing a preview, which must not appear in any other screenshot. */
  previewing: Signal<boolean>;
  /** Null until the script has loaded. */
  loaded: ReadonlySignal<Tools | null>;
}

const SHARED = {
  preact,
  'preact/hooks': hooks,
  'preact/jsx-runtime': jsx,
  '@preact/signals': signals,
  '@preact/signals-core': signals,
};

function toolUsedIn(note: Note | null): ToolName | null {
  if (note?.shown?.suggestion !== undefined) return 'text';
  return note?.shown?.adjustments ? 'adjust' : null;
}

/** Loads the script once a tool is opened, or the box has a note that was made with one. */
export function createToolControl<Context extends Bar>(bar: Bar, context: () => Context): ToolControl {
  const open = signal<ToolName | null>(null);
  const loaded = signal<Tools | null>(null);
  const key = computed(() => bar.model.floating.value?.key);
  key.subscribe(() => (open.value = toolUsedIn(bar.model.floating.peek())));

  async function load() {
    const script = (await bar.loadTools(SHARED)) as { mountTools(context: Context): Tools };
    loaded.value = script.mountTools(context());
  }

  let requested = false;
  effect(() => {
    const shown = bar.model.floating.value?.shown;
    if (requested || !(open.value || shown?.drawing || (shown && !shown.choice))) return;
    requested = true;
    load().catch(bar.warn);
  });
  return { open, loaded, previewing: signal(false) };
}
