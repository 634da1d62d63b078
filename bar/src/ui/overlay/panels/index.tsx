// The sheets that open under the strip, one at a time.
import type { FunctionComponent } from 'preact';
import type { PanelName } from '../../model/model';
import { useBar } from '../context';
import { ConfirmApproval } from './confirm-approval';
import { List } from './list';
import { Listener } from './listener';
import { Menu } from './menu';
import { Problems } from './problems';
import { Shortcuts } from './shortcuts';
import { Summary } from './summary';

const PANELS: Record<PanelName, FunctionComponent> = {
  confirm: ConfirmApproval,
  list: List,
  listener: Listener,
  menu: Menu,
  problems: Problems,
  shortcuts: Shortcuts,
  summary: Summary,
};

export function OpenPanel() {
  const name = useBar().model.panel.value;
  const Open = name && PANELS[name];
  return Open && <Open />;
}
