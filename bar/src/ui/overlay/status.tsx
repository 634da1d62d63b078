import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { BAR_HEIGHT } from '../../protocol';
import * as icons from '../icons';
import type { PanelName } from '../model/model';
import { newNote } from '../model/note';
import { agentsMessage, canRestore, plural, statusText } from '../model/review';
import { Button, Icon, TrashButton } from './components/button';
import { useBar, useEvents } from './context';
import { earlierSummary, isIdle, openQuestions } from './model/status';
import { currentView } from './model/view';

/** How long an agent has to collect a verdict before the bar says that no agent is waiting. */
const GRACE_MS = 2500;
const READ_ALL = 'Read the whole message';
/**
 * The agent treats a comment as the reviewer's words, so this includes no text from the page. The verdict lists the
 * page's problems anyway.
 */
const FIX_THE_PAGE = 'The page is broken since your last change. Fix the problems that come with this round.';

/** Whether `time`, in ms since the epoch, has passed. The component re-renders when that time is reached. */
function useHasPassed(time: number | null): boolean {
  const [reached, setReached] = useState<number>();
  useLayoutEffect(() => {
    if (time === null) return;
    const timer = setTimeout(() => setReached(time), time - Date.now());
    return () => clearTimeout(timer);
  }, [time]);
  return time !== null && (time === reached || time <= Date.now());
}

/** Shows the state of the round, and the actions that the reviewer can take. */
export function Status() {
  const { model, session, warn, focus, undo, threads, changes } = useBar();
  const { panel, viewing } = model;
  const state = model.state.value;
  const uncollected = !state.delivered && (state.phase === 'submitted' || state.phase === 'approved');
  const unattended = useHasPassed(useMemo(() => (uncollected ? Date.now() + GRACE_MS : null), [uncollected]));
  const overdue = useHasPassed(state.stopWaitingAt);
  const hasChanges = changes.hasPending.value;
  const questions = openQuestions(state, threads.all.value);
  const [firstQuestion] = questions;
  const restorable = canRestore(state);
  const { broken } = state;
  const idle = isIdle(state, hasChanges);

  const request = (type: 'takeBack' | 'stopWaiting' | 'restore') => () => {
    focus('strip');
    session.request(type, {}).catch(warn);
  };
  function dismiss() {
    focus('strip');
    void undo.perform({
      text: `${plural(state.restorable, 'comment')} not restored.`,
      apply: () => session.request('dismiss', {}),
      revert: () => session.request('undismiss', {}),
    });
  }
  function toggle(name: PanelName) {
    viewing.value = null;
    panel.value = panel.value === name ? null : name;
  }
  function showChanges(comment: string) {
    panel.value = null;
    viewing.value = { comment };
  }
  function sendProblems() {
    const note = newNote({ body: FIX_THE_PAGE, view: currentView(state) });
    panel.value = viewing.value = null;
    focus('strip');
    session.request('submit', { round: state.round, notes: [note] }).catch(warn);
  }

  return (
    <div class={`status ${state.phase} ${idle ? 'idle' : model.barHeight.value > BAR_HEIGHT ? 'own-row' : ''}`}>
      {broken ? (
        <Button
          class="quiet square alarm"
          aria-label={state.problems.length > 0 ? plural(state.problems.length, 'problem') : 'What is broken'}
          title="What is broken"
          aria-expanded={panel.value === 'problems'}
          onClick={() => toggle('problems')}
        >
          <Icon path={icons.warning} />
        </Button>
      ) : (
        <i class="light" hidden={!statusText(state)} />
      )}
      <Words unattended={unattended && !state.listening} />
      {(agentsMessage(state) || earlierSummary(state)) && (
        <Button
          class="quiet square"
          aria-label={READ_ALL}
          title={READ_ALL}
          aria-expanded={panel.value === 'summary'}
          onClick={() => toggle('summary')}
        >
          <Icon path={icons.down} />
        </Button>
      )}
      {broken && (
        <Button class="small danger" onClick={({ detail }) => detail <= 1 && sendProblems()}>
          Send problems
        </Button>
      )}
      {firstQuestion && (
        <Button
          class="small amber questions"
          aria-label={plural(questions.length, 'question')}
          onClick={() => showChanges(firstQuestion.id)}
        >
          <Icon path={icons.question} />
          <span class="roomy">{plural(questions.length, 'question')}</span>
          <span class="tight">{questions.length}</span>
        </Button>
      )}
      {hasChanges && (
        <Button class="small" aria-label="Changes" onClick={changes.open}>
          <Icon path={icons.compare} />
          <span hidden={Boolean(broken)}>Changes</span>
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
          <TrashButton name="Do not restore" onClick={dismiss} />
        </>
      )}
    </div>
  );
}

function Words({ unattended }: { unattended: boolean }) {
  const { state, panel } = useBar().model;
  // Start empty, because a screen reader announces changes to a live region but not its initial content.
  const [live, setLive] = useState(false);
  useLayoutEffect(() => void setTimeout(setLive, 0, true), []);
  const ref = useEvents<HTMLDivElement>({
    click() {
      if (state.value.broken) panel.value = 'problems';
      else if (agentsMessage(state.value) || earlierSummary(state.value)) panel.value = 'summary';
    },
  });
  // Replace the page's address at the start of the sentence, because it would take all the room.
  const broken = state.value.broken?.replace(/^\S+/, 'It');
  const text = statusText(state.value);
  return (
    <div ref={ref} class="words" role="status" title={state.value.broken}>
      <div class={broken ? 'status-text red' : 'status-text'}>{live && (broken ? 'Page broken' : text)}</div>
      {broken ? (
        <div class="reason aside grey">{live && `${broken}. ${text}`}</div>
      ) : unattended ? (
        <div class="cut aside amber">No agent is waiting for it yet</div>
      ) : (
        <div class="reason aside grey">{(live && earlierSummary(state.value)) || null}</div>
      )}
    </div>
  );
}
