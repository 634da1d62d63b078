import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { OtherSession, ViewportPreset } from '../../../protocol';
import { pickSelection } from '../../control/select';
import * as icons from '../../icons';
import { labelText } from '../../model/review';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';
import { Panel } from './panel';

const VIEWPORTS: [ViewportPreset, string, string][] = [
  ['phone', 'Phone', icons.phone],
  ['tablet', 'Tablet', icons.tablet],
  ['full', 'Full width', icons.full],
];

/** The things that are wanted now and then. */
export function Menu() {
  const bar = useBar();
  const { panel, folded } = bar.model;

  async function commentOnSelection() {
    if (!(await pickSelection(bar))) bar.warn('Select some words in the page first.');
  }
  function fold() {
    folded.value = true;
    panel.value = null;
    bar.focus('strip');
  }

  return (
    <Panel name="menu" label="More">
      <div class="scroll">
        <Viewports />
        <Item icon={icons.quote} name="Comment on selected text" onClick={commentOnSelection} />
        <KeepLogin />
        <Item icon={icons.fold} name="Fold the bar" onClick={fold} />
        <Item icon={icons.question} name="Keyboard shortcuts" onClick={() => (panel.value = 'shortcuts')}>
          {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a key's label takes no focus. */}
          <kbd aria-hidden="true">?</kbd>
        </Item>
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

function Viewports() {
  const { model, session, warn } = useBar();
  function choose(preset: ViewportPreset) {
    model.panel.value = null;
    session.request('viewport', { preset }).catch(warn);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form, and brings a layout of its own.
    <div class="segments" role="group" aria-label="Viewport">
      {VIEWPORTS.map(([preset, name, icon]) => (
        <Button
          key={preset}
          class="quiet"
          aria-pressed={model.state.value.viewport === preset}
          onClick={() => choose(preset)}
        >
          <Icon path={icon} />
          {name}
        </Button>
      ))}
    </div>
  );
}

function KeepLogin() {
  const { model, session, warn } = useBar();
  const on = model.state.value.keepLogin;
  return (
    <Button
      class="quiet item"
      role="switch"
      aria-checked={on}
      title="Stay logged in from one session to the next, in this repository"
      onClick={() => session.request('keepLogin', { on: !on }).catch(warn)}
    >
      <Icon path={icons.key} />
      <span class="cut">Keep login</span>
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
