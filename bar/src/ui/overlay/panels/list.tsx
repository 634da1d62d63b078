import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';
import type { Thread } from '../model/thread';
import { TitledPanel } from './panel';
import { DraftRow, ThreadRow } from './rows';

/** Lists all threads, in sections: unsent, queued, drafts, each sent round (latest first), and resolved. */
export function List() {
  const { model, threads } = useBar();
  const { aside, highlighted } = model;
  const [unfolded, setUnfolded] = useState(false);
  useLayoutEffect(() => {
    return () => {
      highlighted.value = null;
    };
  }, [highlighted]);

  const row = (thread: Thread) => <ThreadRow key={thread.id} thread={thread} />;
  const { open = [], resolved = [] } = Object.groupBy(threads.all.value, (one) => (one.resolved ? 'resolved' : 'open'));
  const rounds = Map.groupBy(open, ({ latest }) => latest.sentIn ?? 0);
  const { unsent = [], queued = [] } = Object.groupBy(rounds.get(0) ?? [], ({ latest }) =>
    latest.queued ? 'queued' : 'unsent',
  );
  rounds.delete(0);
  const showsResolved = unfolded || Boolean(threads.replyingTo.value?.resolved);

  // One flat list, so that a row which moves to another section keeps its elements and its focus.
  const rows = [
    ...section('Not sent yet', unsent.map(row)),
    ...section('Goes with the next round', queued.map(row)),
    ...section(
      'Drafts',
      aside.value.map((note) => <DraftRow key={note.key} note={note} />),
    ),
    ...[...rounds].sort(([a], [b]) => b - a).flatMap(([n, sent]) => section(`Sent in round ${n}`, sent.map(row))),
  ];
  if (resolved.length > 0) {
    rows.push(
      <Button
        key="resolved"
        class="group disclosure"
        aria-expanded={showsResolved}
        onClick={() => setUnfolded(!unfolded)}
      >
        <Icon path={icons.right} />
        {`Resolved (${resolved.length})`}
      </Button>,
      ...(showsResolved ? resolved.map(row) : []),
    );
  }
  return (
    <TitledPanel name="list" label="Comments" tools={<Tools />}>
      {rows.length > 0 ? rows : <Empty />}
    </TitledPanel>
  );
}

function Tools() {
  const { model, threads, changes, focus } = useBar();
  const { all, markersHidden } = threads;
  const done = threads.done.value;
  function resolveDone() {
    threads.resolve(done, changes.hasNewSideEffects.value ? 'Other things changed too: see Changes.' : '');
    focus('strip');
  }
  return (
    <>
      {done.length > 0 && model.phase.value !== 'approved' && (
        <Button class="small quiet" title="Resolve every comment that the agent has marked done" onClick={resolveDone}>
          Resolve all done
        </Button>
      )}
      {all.value.some(({ latest, resolved }) => latest.pin && !resolved) && (
        <Button
          class="quiet square"
          aria-label="Hide markers"
          title="Hide markers"
          aria-pressed={markersHidden.value}
          onClick={() => (markersHidden.value = !markersHidden.value)}
        >
          <Icon path={icons.hidden} />
        </Button>
      )}
    </>
  );
}

function section(title: string, rows: VNode[]): VNode[] {
  const heading = (
    <div key={title} class="group">
      {title}
    </div>
  );
  return rows.length > 0 ? [heading, ...rows] : [];
}

const Empty = () => (
  <div class="empty">
    <Icon path={icons.comment} />
    <b>No comments yet</b>
    <p class="hint">Choose Select and click anything on the page, or write a general comment in the bar.</p>
  </div>
);
