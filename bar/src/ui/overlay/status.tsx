import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import * as icons from '../icons';
import { agentsMessage, canRestore, changesToShow, isIdle, plural, statusText } from '../model/review';
import { Button, Icon, TrashButton } from './components/button';
import { useBar, useEvents } from './context';

/** How long an agent has to collect a verdict before the bar says that none is waiting. */
const GRACE_MS = 2500;
const READ_ALL = 'Read the whole message';

/** Whether a time, in ms since the epoch, has come. It renders again when it does. */
function useHasPassed(time: number | null): boolean {
  const [reached, setReached] = useState<number>();
  useLayoutEffect(() => {
    if (time === null) return;
    const timer = setTimeout(() => setReached(time), time - Date.now());
    return () => clearTimeout(timer);
  }, [time]);
  return time !== null && (time === reached || time <= Date.now());
}

/** Where the round stands, and what the reviewer can do about it. */
export function Status() {
  const { model, session, warn, focus, undo } = useBar();
  const { panel, viewing } = model;
  const state = model.state.value;
  const uncollected = !state.delivered && (state.phase === 'submitted' || state.phase === 'approved');
  const unattended = useHasPassed(useMemo(() => (uncollected ? Date.now() + GRACE_MS : null), [uncollected]));
  const overdue = useHasPassed(state.stopWaitingAt);
  const [firstChange] = changesToShow(state);
  const restorable = canRestore(state);

  const request = (type: 'takeBack' | 'stopWaiting' | 'restore') => () => {
    focus('strip');
    session.request(type, {}).catch(warn);
  };
  async function dismiss() {
    const text = `${plural(state.restorable, 'comment')} not restored.`;
    focus('strip');
    await session.request('dismiss', {});
    undo.push({ text, undo: () => session.request('undismiss', {}) });
  }
  function toggleSummary() {
    viewing.value = null;
    panel.value = panel.value === 'summary' ? null : 'summary';
  }
  function showChanges(comment: string) {
    panel.value = null;
    viewing.value = { comment };
  }

  return (
    <div class={`status ${state.phase} ${isIdle(state) ? 'idle' : model.twoRows.value ? 'own-row' : ''}`}>
      <i class="light" hidden={!statusText(state)} />
      <Words unattended={unattended} />
      {agentsMessage(state) && (
        <Button
          class="quiet square"
          aria-label={READ_ALL}
          title={READ_ALL}
          aria-expanded={panel.value === 'summary'}
          onClick={toggleSummary}
        >
          <Icon path={icons.down} />
        </Button>
      )}
      {firstChange && (
        <Button class="small" onClick={() => showChanges(firstChange.id)}>
          <Icon path={icons.compare} />
          Changes
        </Button>
      )}
      {unattended && state.phase === 'submitted' && (
        <Button class="small" onClick={request('takeBack')}>
          Take back
        </Button>
      )}
      {overdue && (
        <Button class="small" onClick={request('stopWaiting')}>
          Stop waiting
        </Button>
      )}
      {restorable && (
        <>
          <Button class="small" onClick={request('restore')}>{`Restore ${plural(state.restorable, 'comment')}`}</Button>
          <TrashButton name="Do not restore" onClick={() => dismiss().catch(warn)} />
        </>
      )}
    </div>
  );
}

function Words({ unattended }: { unattended: boolean }) {
  const { state, panel } = useBar().model;
  // A screen reader announces what changes in a live region, and not what it starts with.
  const [live, setLive] = useState(false);
  useLayoutEffect(() => void setTimeout(setLive, 0, true), []);
  const ref = useEvents<HTMLDivElement>({
    click() {
      if (agentsMessage(state.value)) panel.value = 'summary';
    },
  });
  return (
    <div ref={ref} class="words" role="status">
      <div class="status-text">{live && statusText(state.value)}</div>
      <div class="cut amber">{unattended && 'No agent is waiting for it yet'}</div>
    </div>
  );
}
