import { useLayoutEffect, useRef } from 'preact/hooks';
import { approve, guardClick } from '../../control/approve';
import * as icons from '../../icons';
import { isReviewersTurn, plural } from '../../model/review';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';
import { type Concern, concernsOf } from '../model/concerns';
import { numberOf } from '../model/thread';
import { Panel } from './panel';

/** Asks for confirmation if an approval would discard anything or leave something open. */
export function ConfirmApproval() {
  const { model, threads } = useBar();
  const { state, discardCount, panel } = model;
  const count = discardCount.value;
  const { restorable } = state.value;
  const concerns = concernsOf(state.value, threads.all.value);
  const outdated = (count === 0 && concerns.length === 0) || !isReviewersTurn(state.value);
  useLayoutEffect(() => {
    if (outdated) panel.value = null;
  }, [outdated, panel]);

  return (
    <Panel name="confirm" label="Confirm approval">
      <b>{count > 0 ? `Approve and discard ${plural(count, 'unsent comment')}?` : 'Approve and end the review?'}</b>
      {count > 0 && <p class="hint">Discarded comments cannot be recovered, and the agent never sees them.</p>}
      {restorable > 0 && <p class="hint">{`That includes ${restorable} that you could still restore.`}</p>}
      {concerns.map((concern) => (
        <ConcernRow key={concern.text} concern={concern} />
      ))}
      <div class="actions">
        <Button data-autofocus onClick={() => (panel.value = null)}>
          Cancel
        </Button>
        <ApproveButton discards={count > 0} />
      </div>
    </Panel>
  );
}

function ConcernRow({ concern: { text, thread } }: { concern: Concern }) {
  const { panel, viewing } = useBar().model;
  function show() {
    panel.value = thread ? null : 'problems';
    if (thread) viewing.value = { comment: thread.id };
  }
  return (
    <div class="concern">
      <span class="amber">
        <Icon path={icons.warning} />
      </span>
      <p>{text}</p>
      <Button
        class="small quiet"
        aria-label={thread ? `Show comment ${numberOf(thread.id)}` : 'Show what is broken'}
        onClick={show}
      >
        Show
      </Button>
    </div>
  );
}

function ApproveButton({ discards }: { discards: boolean }) {
  const bar = useBar();
  const ref = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!ref.current) return;
    const onClick = guardClick(bar, ref.current, () => approve(bar, bar.model.discardCount.value));
    bar.host.on(ref.current, 'click', onClick);
  }, [bar]);
  return (
    <button type="button" ref={ref} class={discards ? 'danger' : 'primary'}>
      {discards ? 'Discard & approve' : 'Approve anyway'}
    </button>
  );
}
