// The rows of the list.
import { useComputed } from '@preact/signals';
import type { Comment, Note } from '../../../protocol';
import * as icons from '../../icons';
import { isUnsent } from '../../model/review';
import { Thumbnail } from '../components/attachments';
import { Button, IconButton } from '../components/button';
import { Comparison, editOf, hasComparison, NotFixedButton, Reply, Subject } from '../components/comment';
import { trackHover, useBar, useEvents } from '../context';

const shortAddress = (url: string) => (url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url);

interface CommentRowProps {
  comment: Comment;
  number?: number;
  /** The agent has had its turn at it. */
  answered: boolean;
}

export function CommentRow({ comment, number, answered }: CommentRowProps) {
  const { model, pins, session, warn } = useBar();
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
    const run = () => session.request('undelete', { comment: id }).catch(warn);
    model.notice.value = { text: 'Comment deleted.', action: { name: 'Undo', run } };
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
        {unsent && <IconButton name="Delete comment" path={icons.trash} onClick={() => remove().catch(warn)} />}
        {answered && <NotFixedButton comment={comment} />}
      </div>
      <p class="prose">{body}</p>
      <div class="pictures">
        {images?.map((name) => (
          <Thumbnail key={name} name={name} />
        ))}
      </div>
      {reopens && <p class="hint">Reopens an earlier comment</p>}
      {status === 'gone' && <p class="hint amber">Its element is gone from the page</p>}
      {elsewhere && <p class="hint cut">{`On ${shortAddress(pin?.url ?? page)}`}</p>}
      <Reply comment={comment} />
      {hasComparison(comment) && (
        <Button class="comparison" title="Look closer" onClick={enlarge}>
          <Comparison comment={comment} />
        </Button>
      )}
    </div>
  );
}

/** Text that was put aside. */
export function DraftRow({ note }: { note: Note }) {
  const { notes, pins } = useBar();
  return (
    <div class="row">
      <div class="head">
        <div class="subject">
          <Subject pin={note.pin} />
        </div>
        <Button class="small" onClick={() => pins.write(note)}>
          Continue
        </Button>
        <IconButton name="Discard draft" path={icons.trash} onClick={() => notes.change(note.key, null)} />
      </div>
      <p class="prose">{note.body}</p>
    </div>
  );
}
