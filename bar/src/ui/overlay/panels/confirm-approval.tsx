import { useLayoutEffect, useRef } from 'preact/hooks';
import { approve, guardClick } from '../../control/approve';
import { isReviewersTurn, plural } from '../../model/review';
import { Button } from '../components/button';
import { useBar } from '../context';
import { Panel } from './panel';

/** Asks before an approval discards anything. */
export function ConfirmApproval() {
  const { state, discardCount, panel } = useBar().model;
  const count = discardCount.value;
  const { restorable } = state.value;
  const outdated = count === 0 || !isReviewersTurn(state.value);
  useLayoutEffect(() => {
    if (outdated) panel.value = null;
  }, [outdated, panel]);

  return (
    <Panel name="confirm" label="Confirm approval">
      <b>{`Approve and discard ${plural(count, 'unsent comment')}?`}</b>
      <p class="hint">What you discard is gone for good, and the agent never sees it.</p>
      {restorable > 0 && <p class="hint">{`That includes ${restorable} that you could still restore.`}</p>}
      <div class="actions">
        <Button data-autofocus onClick={() => (panel.value = null)}>
          Cancel
        </Button>
        <DiscardButton />
      </div>
    </Panel>
  );
}

function DiscardButton() {
  const bar = useBar();
  const ref = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!ref.current) return;
    const onClick = guardClick(bar, ref.current, () => approve(bar, bar.model.discardCount.value));
    bar.host.on(ref.current, 'click', onClick);
  }, [bar]);
  return (
    <button type="button" ref={ref} class="danger">
      Discard & approve
    </button>
  );
}
