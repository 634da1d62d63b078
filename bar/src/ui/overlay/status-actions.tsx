import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import * as icons from '../icons';
import { agentsMessage, canRestore, changesToShow, isIdle, plural, statusText } from '../model/review';
import { Button, Icon, IconButton } from './components/button';
import { useBar } from './context';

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

/** The buttons beside the strip's status. */
export function StatusActions() {
  const { model, session, warn, focus } = useBar();
  const { panel, viewing, statusHidden } = model;
  const state = model.state.value;
  const uncollected = !state.delivered && (state.phase === 'submitted' || state.phase === 'approved');
  const unattended = useHasPassed(useMemo(() => (uncollected ? Date.now() + GRACE_MS : null), [uncollected]));
  const overdue = useHasPassed(state.stopWaitingAt);
  const [firstChange] = changesToShow(state);
  const restorable = canRestore(state);

  useLayoutEffect(() => {
    model.unattended.value = unattended;
  }, [model, unattended]);
  // A line that the reviewer has hidden comes back with any news.
  const news = [statusText(state), unattended, overdue, restorable, !firstChange].join();
  useLayoutEffect(() => {
    if (news) statusHidden.value = false;
  }, [statusHidden, news]);

  const request = (type: 'takeBack' | 'stopWaiting' | 'restore' | 'dismiss') => () => {
    focus('strip');
    session.request(type, {}).catch(warn);
  };
  function toggleSummary() {
    viewing.value = null;
    panel.value = panel.value === 'summary' ? null : 'summary';
  }
  function showChanges(comment: string) {
    panel.value = null;
    viewing.value = { comment };
  }
  function hide() {
    statusHidden.value = true;
    focus('strip');
  }

  return (
    <>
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
          <IconButton name="Do not restore" path={icons.trash} onClick={request('dismiss')} />
        </>
      )}
      {/* In a narrow window the status is a line over the page, which the reviewer may need to see. */}
      {!isIdle(state) && <IconButton class="narrow-only" name="Hide this line" path={icons.close} onClick={hide} />}
    </>
  );
}
