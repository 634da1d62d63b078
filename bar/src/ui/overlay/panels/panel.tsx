import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import * as icons from '../../icons';
import type { PanelName } from '../../model/model';
import { IconButton } from '../components/button';
import { useBar, useEvents } from '../context';
import { useDialogFocus, useFocusFallback } from './focus';

const DOUBLE_CLICK_MS = 500;

interface PanelProps {
  name: PanelName;
  label: string;
  children: ComponentChildren;
}

/** A sheet under the strip. */
export function Panel({ name, label, children }: PanelProps) {
  // Keep the panel's height briefly after a press, or the second click of a double click on Delete would land on the
  // page.
  const ref = useEvents<HTMLDivElement>({
    pointerdown() {
      const { style, offsetHeight } = ref.current as HTMLElement;
      style.minHeight = `${offsetHeight}px`;
      clearTimeout(release.current);
      release.current = setTimeout(() => style.removeProperty('min-height'), DOUBLE_CLICK_MS);
    },
  });
  const release = useRef<ReturnType<typeof setTimeout>>(undefined);
  useDialogFocus(ref);
  return (
    <div ref={ref} class={`panel surface delays-shot ${name}`} role="dialog" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}

/** A panel with a title, a way to close it, and a body that scrolls. */
export function TitledPanel({ name, label, tools, children }: PanelProps & { tools?: ComponentChildren }) {
  const { panel } = useBar().model;
  const body = useRef<HTMLDivElement>(null);
  useFocusFallback(body);
  return (
    <Panel name={name} label={label}>
      <div class="title">
        <b>{label}</b>
        {tools}
        <IconButton name="Close" path={icons.close} onClick={() => (panel.value = null)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={body} class="scroll" tabIndex={0} data-autofocus>
        {children}
      </div>
    </Panel>
  );
}
