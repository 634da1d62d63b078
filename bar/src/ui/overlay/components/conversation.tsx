// The messages in a thread.
import { Fragment } from 'preact';
import type { Comment, Option, Reply } from '../../../protocol';
import * as icons from '../../icons';
import { editOf } from '../../model/note';
import { isUnsent } from '../../model/review';
import { useBar } from '../context';
import { optionsOf } from '../model/options';
import { isHandedBack, type Thread, type Turn } from '../model/thread';
import { Thumbnails } from './attachments';
import { IconButton, TrashButton } from './button';
import { Badge, CommentNumber, MissingParts, REPLY_STYLES, unconfirmedStyle } from './comment';
import { Options } from './options';
import { Steps } from './steps';

interface ConversationProps {
  thread: Thread;
  /** Shows only this many of the last turns, with no buttons. */
  brief?: number;
  /** Shows the options that can be picked under their reply. Otherwise options are only named. */
  withOptions?: boolean;
}

export function Conversation({ thread, brief, withOptions }: ConversationProps) {
  const { state } = useBar().model;
  const { latest, lastSent, resolved } = thread;
  const turns = brief ? thread.turns.slice(-brief) : thread.turns;
  const skipped = thread.turns.length - turns.length;
  const unanswered = !resolved && !latest.reply && isHandedBack(state.value, latest);

  function show(turn: Turn) {
    if ('comment' in turn) {
      return <Said key={turn.key} comment={turn.comment} follows={turn.key !== thread.id} brief={Boolean(brief)} />;
    }
    if ('reply' in turn) {
      const stands = turn.to && turn.to === lastSent && turn.reply === turn.to.replies?.at(-1);
      const { options } = turn.reply;
      const offers = withOptions && options && options === optionsOf(thread);
      return (
        <Fragment key={turn.key}>
          <AgentsReply
            reply={turn.reply}
            named={offers ? undefined : options}
            doubt={stands ? unconfirmedStyle(lastSent) : undefined}
          />
          {offers && <Options thread={thread} options={options} />}
        </Fragment>
      );
    }
    return (
      <p key={turn.key} class="prose recalled">
        {turn.recalled}
      </p>
    );
  }

  return (
    <div class="conversation">
      {skipped > 0 && <p class="hint">{`${skipped} earlier`}</p>}
      {turns.map(show)}
      {unanswered && (
        <div class="reply subject">
          <b class="cut">{state.value.agent}</b>
          <Badge word="No reply" colour="grey" icon={icons.minus} />
        </div>
      )}
    </div>
  );
}

/** One of the reviewer's comments. A follow-up comment gets its own heading. */
function Said({ comment, follows, brief }: { comment: Comment; follows: boolean; brief: boolean }) {
  const unsent = isUnsent(comment);
  return (
    <div class={unsent ? 'said' : 'said sent'}>
      {follows && (
        <div class="head">
          <div class="subject">
            <b>You</b>
            <CommentNumber id={comment.id} />
            {comment.reopens && <span class="badge amber">Not fixed</span>}
            {unsent && 'Not sent yet'}
          </div>
          {unsent && !brief && <EditButtons comment={comment} />}
        </div>
      )}
      <p class="prose">{comment.body}</p>
      {!brief && <Thumbnails names={comment.images} drawing={comment.drawing} />}
      {!brief && <Steps steps={comment.steps} removeFrom={unsent ? comment.id : undefined} />}
      <MissingParts comment={comment} />
    </div>
  );
}

function AgentsReply({
  reply,
  named,
  doubt,
}: {
  reply: Reply;
  named?: Option[];
  doubt?: ReturnType<typeof unconfirmedStyle>;
}) {
  return (
    <div class="reply">
      <div class="subject">
        <b class="cut">{useBar().model.state.value.agent}</b>
        <Badge {...REPLY_STYLES[reply.status]} />
        {doubt && <Badge {...doubt} />}
      </div>
      {reply.body && <p class="prose">{reply.body}</p>}
      {named && <p class="prose hint">{`Options: ${named.map(({ label }) => label).join(' · ')}`}</p>}
    </div>
  );
}

/** Edit and Delete, for an unsent comment. */
export function EditButtons({ comment }: { comment: Comment }) {
  const { pins, session, undo } = useBar();
  const remove = () =>
    undo.perform({
      text: 'Comment deleted.',
      apply: () => session.request('delete', { comment: comment.id }),
      revert: () => session.request('undelete', { comment: comment.id }),
    });
  return (
    <>
      <IconButton name="Edit comment" path={icons.edit} onClick={() => pins.write(editOf(comment))} />
      <TrashButton name="Delete comment" onClick={remove} />
    </>
  );
}
