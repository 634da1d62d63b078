import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Comment } from '../../../protocol';
import * as icons from '../../icons';
import { isUnsent, pinNumbers } from '../../model/review';
import { Icon } from '../components/button';
import { useBar } from '../context';
import { TitledPanel } from './panel';
import { CommentRow, DraftRow } from './rows';

/** Every comment of the review: unsent ones, drafts, and then each round, latest first. */
export function List() {
  const { state, aside, highlighted } = useBar().model;
  const { comments, phase, round } = state.value;
  useLayoutEffect(() => {
    return () => {
      highlighted.value = null;
    };
  }, [highlighted]);

  const numbers = pinNumbers(state.value);
  const roundWithAgent = phase === 'reviewing' ? null : round - 1;
  const row = (comment: Comment) => (
    <CommentRow
      key={comment.id}
      comment={comment}
      number={numbers.get(comment.id)}
      answered={!isUnsent(comment) && comment.sentIn !== roundWithAgent}
    />
  );
  const sentRounds = Map.groupBy(comments, ({ sentIn }) => sentIn ?? 0);
  sentRounds.delete(0);

  // One flat list, so that a row which moves to another section keeps its elements and its focus.
  const rows = [
    ...section('Not sent yet', comments.filter(isUnsent).map(row)),
    ...section(
      'Drafts',
      aside.value.map((note) => <DraftRow key={note.key} note={note} />),
    ),
    ...[...sentRounds].sort(([a], [b]) => b - a).flatMap(([n, sent]) => section(`Sent in round ${n}`, sent.map(row))),
  ];
  return (
    <TitledPanel name="list" label="Comments">
      {rows.length > 0 ? rows : <Empty />}
    </TitledPanel>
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
