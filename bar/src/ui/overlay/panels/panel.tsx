import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import * as icons from '../../icons';
import type { PanelName } from '../../model/model';
import { IconButton } from '../components/button';
import { useBar } from '../context';
import { useDialogFocus, useFocusFallback } from './focus';

interface PanelProps {
  name: PanelName;
  label: string;
  children: ComponentChildren;
}

/** A sheet under the strip. */
export function Panel({ name, label, children }: PanelProps) {
  const ref = useRef<HTMLDivElement>(null);
  useDialogFocus(ref);
  return (
    <div ref={ref} class={`panel surface delays-shot ${name}`} role="dialog" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}

/** A panel with a title, a way to close it, and a body that scrolls. */
export function TitledPanel({ name, label, children }: PanelProps) {
  const { panel } = useBar().model;
  const body = useRef<HTMLDivElement>(null);
  useFocusFallback(body);
  return (
    <Panel name={name} label={label}>
      <div class="title">
        <b>{label}</b>
        <IconButton name="Close" path={icons.close} onClick={() => (panel.value = null)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={body} class="scroll" tabIndex={0} data-autofocus>
        {children}
      </div>
    </Panel>
  );
}
