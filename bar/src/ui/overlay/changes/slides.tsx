import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { After, Comment, SideEffect } from '../../../protocol';
import * as icons from '../../icons';
import { Button, Icon, KeyHint } from '../components/button';
import { Badge, Subject } from '../components/comment';
import { ChangeList, Comparison, pairOf, pairOfSideEffect } from '../components/comparison';
import { Conversation } from '../components/conversation';
import { ReplyForm } from '../components/note-form';
import { NotFixedButton, ReplyButton } from '../components/thread-actions';
import { useBar } from '../context';
import { type Thread, targetsOf } from '../model/thread';
import { shortAddress } from '../model/view';
import { Pane } from './sheet';

/** Pictures this many times wider than high fill the stage better one above the other than side by side. */
const STACKING_RATIO = 1.5;

/** The button that takes a slide as it is, and goes on. */
interface Accept {
  name: string;
  onClick(): void;
}

export function ThreadSlide({ thread, accept }: { thread: Thread; accept: Accept }) {
  const { model, pins, threads } = useBar();
  const [flipping, setFlipping] = useState(false);
  const comment = thread.lastSent ?? thread.latest;
  const canFlip = targetsOf(comment).some(({ before, after }) => before && after?.picture);
  const canAct = thread.lastSent && model.phase.value !== 'approved';

  return (
    <>
      <div key={thread.id} class="slide">
        {comment.pin && <Stage comment={comment} flipping={canFlip && flipping} />}
        <Pane class="talk">
          <p class="hint cut">{`Round ${comment.sentIn ?? model.state.value.round} · ${shortAddress(comment.page)}`}</p>
          <Conversation thread={thread} />
          {threads.replyPlace.value === 'changes' && <ReplyForm />}
        </Pane>
      </div>
      <Footer accept={accept}>
        <Button class="quiet" aria-label="Show on the page" onClick={() => pins.visit(comment)}>
          <Icon path={icons.crosshair} />
          <span class="roomy">Show on the page</span>
        </Button>
        {canFlip && (
          <Button
            class="quiet"
            aria-label="Flip between them"
            aria-pressed={flipping}
            onClick={() => setFlipping(!flipping)}
          >
            <Icon path={icons.compare} />
            <span class="roomy">Flip between them</span>
          </Button>
        )}
        <span class="spacer" />
        {thread.resolved && <Badge word="Resolved" colour="green" icon={icons.check} />}
        {canAct && thread.resolved && <Button onClick={() => threads.setResolved(thread, false)}>Reopen</Button>}
        {canAct && !thread.resolved && (
          <>
            <NotFixedButton thread={thread} />
            <ReplyButton thread={thread}>
              <KeyHint name="R" />
            </ReplyButton>
          </>
        )}
      </Footer>
    </>
  );
}

/** A comment's elements: one fills the stage, and several are listed down it. */
function Stage({ comment, flipping }: { comment: Comment; flipping: boolean }) {
  const targets = targetsOf(comment);
  const several = targets.length > 1;
  return (
    <Pane class={several ? 'stage' : 'stage single'}>
      {targets.map((target) => (
        <div key={target.id} class="figure">
          {several && (
            <div class="subject">
              <Subject pin={target.pin} />
            </div>
          )}
          <Comparison
            pair={pairOf(target)}
            stackFrom={several ? undefined : STACKING_RATIO}
            flipping={flipping}
            large
          />
          <ChangeList changes={target.after?.changes} />
          {target.after && <AfterHints after={target.after} />}
        </div>
      ))}
    </Pane>
  );
}

/** What the pictures and the list of changes do not say. */
const AfterHints = ({ after: { found, changed, changes, reason, recorded } }: { after: After }) => (
  <>
    {changed && !changes?.length && <p class="hint">Its spacing or its pixels differ.</p>}
    {recorded && (
      <p class="hint">
        This picture was taken with the server’s recorded answers, so a fix on the server would not show here.
      </p>
    )}
    {found && changed === undefined && reason && (
      <p class="hint prose">{`Gloss cannot tell whether this changed: ${reason}.`}</p>
    )}
  </>
);

export function ElsewhereSlide({ sideEffects, accept }: { sideEffects: SideEffect[]; accept: Accept }) {
  return (
    <>
      <div class="slide">
        <Pane class="stage">
          {sideEffects.map((effect) => (
            <div key={`${effect.selector} ${effect.text}`} class="figure">
              <div class="subject">
                <span class="tag cut">{effect.selector}</span>
                <span class="cut">{effect.text}</span>
              </div>
              <Comparison pair={pairOfSideEffect(effect)} large />
              <ChangeList changes={effect.changes} />
            </div>
          ))}
        </Pane>
      </div>
      <Footer accept={accept}>
        <p class="hint spacer">No comment asked for these. They may share a style with something that one did.</p>
      </Footer>
    </>
  );
}

const Footer = ({ accept, children }: { accept: Accept; children: ComponentChildren }) => (
  <div class="actions footer">
    {children}
    <Button class="primary" onClick={({ detail }) => detail <= 1 && accept.onClick()}>
      {accept.name}
      <KeyHint name="↵" />
    </Button>
  </div>
);
