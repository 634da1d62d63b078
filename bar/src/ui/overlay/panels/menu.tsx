import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ColorSchemeRequest, OtherSession, ViewportPreset } from '../../../protocol';
import { pickSelection } from '../../control/select';
import * as icons from '../../icons';
import { labelText, listeningText, needsListener } from '../../model/review';
import { Button, Icon, KeyHint } from '../components/button';
import { useBar } from '../context';
import { Panel } from './panel';
import { WidthChoice } from './width';

const VIEWPORTS: [ViewportPreset, string, string][] = [
  ['phone', 'Phone', icons.phone],
  ['tablet', 'Tablet', icons.tablet],
  ['full', 'Full width', icons.full],
];

const SCHEMES: [ColorSchemeRequest['scheme'], string, string][] = [
  ['light', 'Light', icons.light],
  ['dark', 'Dark', icons.dark],
  [undefined, 'System', icons.system],
];

/** The More menu, for settings and less common actions. */
export function Menu() {
  const bar = useBar();
  const { session } = bar;
  const { panel, folded, state } = bar.model;
  const { markersHidden } = bar.threads;
  const { viewport, width, colorScheme, keepLogin, notify = false, live = false, listening, phase } = state.value;

  async function commentOnSelection() {
    if (!(await pickSelection(bar))) bar.warn('Select some words in the page first.');
  }
  function toggleMarkers() {
    markersHidden.value = !markersHidden.value;
    panel.value = null;
  }
  function fold() {
    folded.value = true;
    panel.value = null;
    bar.focus('strip');
  }

  return (
    <Panel name="menu" label="More">
      <div class="scroll">
        <Choice
          label="Viewport"
          options={VIEWPORTS}
          chosen={width ? null : viewport}
          choose={(preset) => session.request('viewport', { preset })}
        />
        <WidthChoice />
        <Choice
          label="Colour scheme"
          options={SCHEMES}
          chosen={colorScheme}
          choose={(scheme) => session.request('colorScheme', { scheme })}
        />
        <Item icon={icons.quote} name="Comment on selected text" onClick={commentOnSelection} />
        {phase !== 'approved' && (
          <Switch
            request="live"
            on={live}
            icon={icons.bolt}
            name="Live"
            title="Send each comment as you add it. Turning this on also sends your unsent comments"
          />
        )}
        <Switch
          request="keepLogin"
          on={keepLogin}
          icon={icons.key}
          name="Keep login"
          title="Stay logged in from one session to the next, in this repository"
        />
        <Switch
          request="notify"
          on={notify}
          icon={icons.bell}
          name="Notify when ready"
          title="Show a desktop notification when an agent is ready and its window is not in front"
        />
        <Item
          icon={icons.hidden}
          name={markersHidden.value ? 'Show markers' : 'Hide markers'}
          onClick={toggleMarkers}
        />
        <Item icon={icons.fold} name="Fold the bar" onClick={fold} />
        <Item icon={icons.question} name="Keyboard shortcuts" onClick={() => (panel.value = 'shortcuts')}>
          <KeyHint name="?" />
        </Item>
        {needsListener(state.value) && (
          <Item
            icon={listening ? icons.signal : icons.noSignal}
            name={listeningText(state.value)}
            onClick={() => (panel.value = 'listener')}
          />
        )}
        <OtherSessions />
      </div>
    </Panel>
  );
}

const Item = (props: { icon: string; name: string; onClick(): void; children?: ComponentChildren }) => (
  <Button class="quiet item" onClick={props.onClick}>
    <Icon path={props.icon} />
    <span class="cut">{props.name}</span>
    {props.children}
  </Button>
);

interface ChoiceProps<T> {
  label: string;
  options: [value: T, name: string, icon: string][];
  chosen: T | null;
  choose(value: T): Promise<unknown>;
}

/** Choosing closes the menu, so that the page can be seen. */
function Choice<T>({ label, options, chosen, choose }: ChoiceProps<T>) {
  const { model, warn } = useBar();
  function press(value: T) {
    model.panel.value = null;
    choose(value).catch(warn);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form, and brings a layout of its own.
    <div class="segments" role="group" aria-label={label}>
      {options.map(([value, name, icon]) => (
        <Button key={name} class="quiet" aria-pressed={chosen === value} onClick={() => press(value)}>
          <Icon path={icon} />
          {name}
        </Button>
      ))}
    </div>
  );
}

interface SwitchProps {
  request: 'keepLogin' | 'live' | 'notify';
  on: boolean;
  icon: string;
  name: string;
  title: string;
}

function Switch({ request, on, icon, name, title }: SwitchProps) {
  const { session, warn } = useBar();
  return (
    <Button
      class="quiet item"
      role="switch"
      aria-checked={on}
      title={title}
      onClick={() => session.request(request, { on: !on }).catch(warn)}
    >
      <Icon path={icon} />
      <span class="cut">{name}</span>
      <i class="switch" />
    </Button>
  );
}

function OtherSessions() {
  const { model, session, warn } = useBar();
  const [others, setOthers] = useState<OtherSession[]>([]);
  useLayoutEffect(() => {
    session.request('sessions', {}).then(({ sessions }) => setOthers(sessions), warn);
  }, [session, warn]);

  function raise(id: string) {
    model.panel.value = null;
    session.request('raise', { session: id }).catch(warn);
  }

  if (others.length === 0) return null;
  return (
    <div class="sessions">
      <p class="hint">Other sessions</p>
      {others.map(({ id, label, phase, round, ready }) => (
        <Button key={id} class="quiet item" onClick={() => raise(id)}>
          <i class="swatch" style={{ '--hue': label.hue }} />
          <span class="cut">
            {labelText(label)}
            <span class="cut hint">{`Round ${round}, ${phase}`}</span>
          </span>
          {ready && <span class="badge green">Ready</span>}
        </Button>
      ))}
    </div>
  );
}
