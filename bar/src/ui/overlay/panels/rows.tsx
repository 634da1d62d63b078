// The rows of the list.
import { useComputed } from '@preact/signals';
import type { Comment, Note } from '../../../protocol';
import * as icons from '../../icons';
import { isUnsent } from '../../model/review';
import { Thumbnail } from '../components/attachments';
import { Button, IconButton, TrashButton } from '../components/button';
import {
  Comparison,
  editOf,
  hasComparison,
  MissingParts,
  NotFixedButton,
  Reply,
  SourceLine,
  Subject,
} from '../components/comment';
import { trackHover, useBar, useEvents } from '../context';

const shortAddress = (url: string) => (url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url);

interface CommentRowProps {
  comment: Comment;
  number?: number;
  /** The agent has had its turn at it. */
  answered: boolean;
}

export function CommentRow({ comment, number, answered }: CommentRowProps) {
  const { model, pins, session, warn, undo } = useBar();
  const { highlighted, viewing, locations } = model;
  const { id, pin, page, body, images, reopens } = comment;
  const unsent = isUnsent(comment);
  // Scrolling changes every location, but no status.
  const status = useComputed(() => locations.value.get(id)?.status).value;
  const elsewhere = pin ? status === 'elsewhere' : page !== location.href;

  const visit = () => pins.visit(comment);
  function enlarge() {
    if (comment.after) viewing.value = { comment: id };
    else visit();
  }
  async function remove() {
    await session.request('delete', { comment: id });
    undo.push({ text: 'Comment deleted.', undo: () => session.request('undelete', { comment: id }) });
  }
  const ref = useEvents<HTMLDivElement>({
    click: visit,
    ...trackHover(highlighted, id),
  });

  return (
    <div ref={ref} class={unsent ? 'row' : 'row sent'}>
      <div class="head">
        <Button class="quiet subject" title={pin ? 'Go to its element' : 'Go to its page'} onClick={visit}>
          <Subject pin={pin} number={number} />
        </Button>
        {unsent && <IconButton name="Edit comment" path={icons.edit} onClick={() => pins.write(editOf(comment))} />}
        {unsent && <TrashButton name="Delete comment" onClick={() => remove().catch(warn)} />}
        {answered && <NotFixedButton comment={comment} />}
      </div>
      <p class="prose">{body}</p>
      <Thumbnails names={images} />
      {reopens && <p class="hint">Reopens an earlier comment</p>}
      {status === 'gone' && <p class="hint amber">Its element is gone from the page</p>}
      {elsewhere && <p class="hint cut">{`On ${shortAddress(pin?.url ?? page)}`}</p>}
      <SourceLine comment={comment} />
      <MissingParts comment={comment} />
      <Reply comment={comment} />
      {hasComparison(comment) && (
        <Button class="comparison" title="Look closer" onClick={enlarge}>
          <Comparison comment={comment} />
        </Button>
      )}
    </div>
  );
}

const Thumbnails = ({ names }: { names?: string[] }) => (
  <div class="pictures">
    {names?.map((name) => (
      <Thumbnail key={name} name={name} />
    ))}
  </div>
);

/** Text that was put aside. */
export function DraftRow({ note }: { note: Note }) {
  const { model, notes, pins, undo } = useBar();
  function discard() {
    notes.change(note.key, null);
    undo.push({ text: 'Draft discarded.', undo: () => (model.aside.value = [...model.aside.value, note]) });
  }
  return (
    <div class="row">
      <div class="head">
        <div class="subject">
          <Subject pin={note.pin} />
        </div>
        <Button class="small" onClick={() => pins.write(note)}>
          Continue
        </Button>
        <TrashButton name="Discard draft" onClick={discard} />
      </div>
      <p class="prose">{note.body}</p>
      <Thumbnails names={note.images} />
    </div>
  );
}
