import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { After, Comment, SideEffect } from '../../../protocol';
import * as icons from '../../icons';
import { Button, Icon, KeyHint } from '../components/button';
import { Badge, Subject } from '../components/comment';
import { ChangeList, Comparison, pairOf, pairOfPictures } from '../components/comparison';
import { Conversation } from '../components/conversation';
import { ReplyForm } from '../components/note-form';
import { Options } from '../components/options';
import { Outcome } from '../components/outcome';
import { NotFixedButton, ReplyButton } from '../components/thread-actions';
import { useBar } from '../context';
import { optionsOf } from '../model/options';
import { hasComparison, picturedBy, sideEffectKey, type Thread } from '../model/thread';
import { shortAddress } from '../model/view';
import { Pane } from './sheet';

/** Pictures with at least this width-to-height ratio are stacked instead of side by side. */
const STACKING_RATIO = 1.5;

/** The button that accepts a slide and moves to the next. */
interface Accept {
  name: string;
  onClick(): void;
}

interface ThreadSlideProps {
  thread: Thread;
  accept: Accept;
  /** The agent is waiting for an answer, so the main button is Reply or Pick instead of `accept`. */
  wantsAnswer: boolean;
}

export function ThreadSlide({ thread, accept, wantsAnswer }: ThreadSlideProps) {
  const { model, pins, threads, changes } = useBar();
  const [flipping, setFlipping] = useState(false);
  const [wholeScreen, setWholeScreen] = useState(false);
  const comment = thread.lastSent ?? thread.latest;
  // The id of the thread that shows its Before and After instead of its options. Other slides still show their options.
  const [compared, setCompared] = useState('');
  const comparing = compared === thread.id;
  const offered = optionsOf(thread);
  const canCompare = Boolean(comment.pin) || hasComparison(comment);
  const options = comparing && canCompare ? undefined : offered;
  const viewed = model.viewing.value;
  const canFlip = !options && picturedBy(comment).some(({ before, after }) => before && after?.picture);
  const hasScreens = !options && Boolean(comment.screen && comment.after?.screen);
  const canAct = thread.lastSent && model.phase.value !== 'approved';
  function showOnPage() {
    changes.rememberSlide();
    pins.visit(comment);
  }

  return (
    <>
      <div key={thread.id} class="slide">
        {options && (
          <Pane class="stage single">
            <Options
              thread={thread}
              options={options}
              enlarged={viewed && 'option' in viewed ? viewed.option : undefined}
              large
            />
          </Pane>
        )}
        {!options && canCompare && (
          <Stage comment={comment} flipping={canFlip && flipping} wholeScreen={hasScreens && wholeScreen} />
        )}
        <Pane class="talk">
          <p class="hint cut">{`Round ${comment.sentIn ?? model.state.value.round} · ${shortAddress(comment.page)}`}</p>
          <Conversation thread={thread} />
          {threads.replyShownIn.value === 'changes' && <ReplyForm />}
        </Pane>
      </div>
      <Footer accept={wantsAnswer ? undefined : accept}>
        <Button class="quiet" aria-label="Show on the page" onClick={showOnPage}>
          <Icon path={icons.crosshair} />
          <span class="roomy">Show on the page</span>
        </Button>
        {offered && canCompare && (
          <Toggle
            name="Before and after"
            icon={icons.compare}
            on={comparing}
            set={(on) => setCompared(on ? thread.id : '')}
          />
        )}
        {canFlip && !offered && (
          <Toggle name="Flip between them" icon={icons.compare} on={flipping} set={setFlipping} />
        )}
        {hasScreens && <Toggle name="Whole screen" icon={icons.screen} on={wholeScreen} set={setWholeScreen} />}
        <span class="spacer" />
        {thread.resolved && <Badge word="Resolved" colour="green" icon={icons.check} />}
        {canAct && thread.resolved && <Button onClick={() => threads.reopen(thread)}>Reopen</Button>}
        {canAct && !thread.resolved && (
          <>
            <NotFixedButton thread={thread} />
            {wantsAnswer && <AcceptButton accept={accept} />}
            <ReplyButton thread={thread} class={wantsAnswer && !options ? 'primary' : undefined}>
              <KeyHint name="R" />
            </ReplyButton>
          </>
        )}
      </Footer>
    </>
  );
}

const Toggle = ({ name, icon, on, set }: { name: string; icon: string; on: boolean; set(on: boolean): void }) => (
  <Button class="quiet" aria-label={name} title={name} aria-pressed={on} onClick={() => set(!on)}>
    <Icon path={icon} />
    <span class="roomy">{name}</span>
  </Button>
);

/**
 * A comment's elements: one fills the stage, and several are listed vertically. `wholeScreen` replaces the first with
 * the whole screen.
 */
function Stage({ comment, flipping, wholeScreen }: { comment: Comment; flipping: boolean; wholeScreen: boolean }) {
  const targets = picturedBy(comment);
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
          {target.after && <Outcome after={target.after} />}
          <ChangeList changes={target.after?.changes} />
          {target.after && <AfterHints after={target.after} pinned={Boolean(target.pin)} />}
          <Comparison
            pair={
              wholeScreen && target === comment ? pairOfPictures(comment.screen, comment.after?.screen) : pairOf(target)
            }
            stackFrom={several || wholeScreen || !comment.pin ? undefined : STACKING_RATIO}
            flipping={flipping}
            large
          />
        </div>
      ))}
    </Pane>
  );
}

/** Hints that explain what the pictures and the list of changes cannot show. */
const AfterHints = ({
  after: { found, changed, changes, reason, recorded, framed },
  pinned,
}: {
  after: After;
  pinned: boolean;
}) => (
  <>
    {pinned && changed && !changes?.length && <p class="hint">Its spacing or its pixels differ.</p>}
    {recorded && <p class="hint">Gloss used the server’s recorded answers, so a fix on the server would not show.</p>}
    {(found || framed) && changed === undefined && reason && (
      <p class="hint prose">{`Gloss cannot tell whether this changed: ${reason}.`}</p>
    )}
    {found && pinned && changed === undefined && !reason && !recorded && (
      <p class="hint">Gloss cannot tell whether this changed, so compare the pictures.</p>
    )}
  </>
);

export function ElsewhereSlide({ sideEffects, accept }: { sideEffects: SideEffect[]; accept: Accept }) {
  return (
    <>
      <div class="slide">
        <Pane class="stage">
          {sideEffects.map((effect) => (
            <div key={sideEffectKey(effect)} class="figure">
              <SideEffectHeading effect={effect} />
              <Comparison pair={pairOfPictures(effect.before, effect.after)} large />
              <ChangeList changes={effect.changes} />
            </div>
          ))}
        </Pane>
      </div>
      <Footer accept={accept}>
        <p class="hint spacer">No comment asked for these changes. They may come from a shared style.</p>
      </Footer>
    </>
  );
}

/** A side effect stored by an older version has no name and no route. */
const SideEffectHeading = ({ effect: { name, route, selector, text } }: { effect: SideEffect }) => (
  <div class="subject" title={selector}>
    {name ? (
      <b class="cut">{name.replace(/^./, (letter) => letter.toUpperCase())}</b>
    ) : (
      <span class="tag cut">{selector}</span>
    )}
    <span class="cut">{name ? route && `on ${route}` : text}</span>
  </div>
);

const AcceptButton = ({ accept, main }: { accept: Accept; main?: boolean }) => (
  <Button class={main ? 'primary' : undefined} onClick={({ detail }) => detail <= 1 && accept.onClick()}>
    {accept.name}
    {main && <KeyHint name="↵" />}
  </Button>
);

const Footer = ({ accept, children }: { accept?: Accept; children: ComponentChildren }) => (
  <div class="actions footer">
    {children}
    {accept && <AcceptButton accept={accept} main />}
  </div>
);
