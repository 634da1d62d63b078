// The rows of the list.
import { useComputed } from '@preact/signals';
import { isMissing } from '../../../page/surface';
import type { Comment, Note } from '../../../protocol';
import { textOf } from '../../model/note';
import { isUnsent } from '../../model/review';
import { Thumbnails } from '../components/attachments';
import { Button, TrashButton } from '../components/button';
import { CommentNumber, SourceLine, Subject, ViewBadges } from '../components/comment';
import { Comparison, pairOf } from '../components/comparison';
import { Conversation, EditButtons } from '../components/conversation';
import { ReplyForm } from '../components/note-form';
import { ThreadActions } from '../components/thread-actions';
import { trackHover, useBar, useEvents } from '../context';

import { optionsOf } from '../model/options';

import { findThread, hasComparison, hasGone, numberOf, type Thread, targetsOf } from '../model/thread';
import { shortAddress } from '../model/view';

function selectsWordsIn(row: HTMLElement | null): boolean {
  const root = row?.getRootNode();
  const [range] = root instanceof ShadowRoot ? (getSelection()?.getComposedRanges({ shadowRoots: [root] }) ?? []) : [];
  return Boolean(range && !range.collapsed && row?.contains(range.startContainer));
}

export function ThreadRow({ thread }: { thread: Thread }) {
  const { model, pins, threads } = useBar();
  const { id, latest, lastSent, resolved } = thread;
  const { pin } = latest;
  const replying = useComputed(
    () => threads.replyShownIn.value === 'list' && threads.replyingTo.value?.id === id,
  ).value;
  const visit = () => pins.visit(latest);
  const ref = useEvents<HTMLDivElement>({
    // A drag that selects text also fires a click.
    click(): void {
      if (!selectsWordsIn(ref.current)) visit();
    },
    ...trackHover(model.highlighted, latest.id),
  });

  return (
    <div ref={ref} class={isUnsent(latest) ? 'row' : 'row sent'} tabIndex={-1}>
      <div class="head">
        <CommentNumber id={id} />
        <Button class="quiet subject" title={pin ? 'Go to its element' : 'Go to its page'} onClick={visit}>
          <Subject pin={pin} />
        </Button>
        <ViewBadges view={latest.view} />
        {!lastSent && <EditButtons comment={latest} />}
        {resolved && model.phase.value !== 'approved' && (
          <Button class="small" onClick={() => threads.reopen(thread)}>
            Reopen
          </Button>
        )}
      </div>
      <FurtherTargets comment={latest} />
      {!resolved && <NotHereHint key={latest.id} comment={latest} />}
      {!resolved && <SourceLine comment={latest} />}
      <Conversation thread={thread} withOptions />
      {!resolved && !optionsOf(thread) && lastSent && hasComparison(lastSent) && (
        <Button class="comparison" title="Look closer" onClick={() => (model.viewing.value = { comment: id })}>
          <Comparison pair={pairOf(lastSent)} />
        </Button>
      )}
      {replying ? <ReplyForm /> : !resolved && <ThreadActions thread={thread} />}
    </div>
  );
}

function FurtherTargets({ comment }: { comment: Comment }) {
  const { pins } = useBar();
  if (!comment.also?.length) return null;
  return (
    <div class="further hint">
      and
      {comment.also.map((target) => (
        <Button key={target.id} class="subject" title="Go to this element" onClick={() => pins.visit(comment, target)}>
          <Subject pin={target.pin} />
        </Button>
      ))}
    </div>
  );
}

/** Shows a hint if a comment's elements are missing, or are on another page. */
function NotHereHint({ comment }: { comment: Comment }) {
  const { id, pin, page } = comment;
  const { locations } = useBar().model;
  const targets = targetsOf(comment);
  // Scrolling changes every location but not these two values, so the row does not render again.
  const status = useComputed(() => locations.value.get(id)?.status).value;
  const missingIds = useComputed(() =>
    targets.flatMap(({ id }) => (isMissing(locations.value.get(id)) ? id : [])).join(),
  );
  const missing = targets.filter(({ id }) => missingIds.value.split(',').includes(id));
  if (missing.length > 0) {
    // In this tab, an element in a closed menu or dialog looks the same as one that has been removed.
    const gone = missing.every(hasGone);
    const subject = targets.length > 1 ? `${missing.length} of its ${targets.length} elements` : 'Its element';
    const words = `${subject} ${missing.length > 1 ? 'are' : 'is'} ${gone ? 'gone from the page' : 'not showing now'}`;
    return <p class={gone ? 'hint amber' : 'hint'}>{words}</p>;
  }
  const elsewhere = pin ? status === 'elsewhere' : page !== location.href;
  return elsewhere ? <p class="hint cut">{`On ${shortAddress(pin?.url ?? page)}`}</p> : null;
}

/** Text that was put aside. */
export function DraftRow({ note }: { note: Note }) {
  const { model, notes, pins, threads, undo } = useBar();
  const thread = findThread(threads.all.value, note.replyTo);
  const discard = () =>
    undo.perform({
      text: 'Draft discarded.',
      apply: () => notes.change(note.key, null),
      revert: () => (model.aside.value = [...model.aside.value, note]),
    });
  return (
    <div class="row">
      <div class="head">
        <div class="subject">{thread ? `Reply to comment ${numberOf(thread.id)}` : <Subject pin={note.pin} />}</div>
        {!thread && <ViewBadges view={note.view} />}
        <Button class="small" onClick={() => (thread?.lastSent ? threads.reply(thread, note) : pins.write(note))}>
          Continue
        </Button>
        <TrashButton name="Discard draft" onClick={discard} />
      </div>
      <p class="prose">{textOf(note)}</p>
      <Thumbnails names={note.images} />
    </div>
  );
}
