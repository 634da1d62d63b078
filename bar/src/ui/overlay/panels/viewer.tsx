import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Comment } from '../../../protocol';
import * as icons from '../../icons';
import { findComment, pinNumbers } from '../../model/review';
import { Button, IconButton } from '../components/button';
import { Comparison, hasComparison, NotFixedButton, Reply, Subject } from '../components/comment';
import { Picture } from '../components/picture';
import { useBar, useEvents } from '../context';
import { useDialogFocus, useFocusFallback } from './focus';

/** A sent comment with its before and after, or a pasted picture, shown large. */
export function Viewer() {
  const { viewing, state } = useBar().model;
  const shown = viewing.value;
  if (!shown) return null;
  if ('picture' in shown) {
    return (
      <Sheet title={<b>Attached picture</b>}>
        <span class="frame">
          <Picture name={shown.picture} label="Attached picture" large />
        </span>
      </Sheet>
    );
  }
  const comment = findComment(state.value, shown.comment);
  return comment ? <CommentSheet comment={comment} /> : null;
}

interface SheetProps {
  title: ComponentChildren;
  children: ComponentChildren;
  /** Called with -1 for the left arrow key, and 1 for the right. */
  onStep?(by: number): void;
}

function Sheet({ title, children, onStep }: SheetProps) {
  const { model, host } = useBar();
  const close = () => (model.viewing.value = null);
  const ref = useEvents<HTMLDivElement>({
    click({ clientX, clientY }) {
      if (host.root.elementFromPoint(clientX, clientY) === ref.current) close();
    },
    keydown({ key, altKey, metaKey }) {
      if (!altKey && !metaKey && (key === 'ArrowLeft' || key === 'ArrowRight')) onStep?.(key === 'ArrowLeft' ? -1 : 1);
    },
  });
  useDialogFocus(ref);
  useFocusFallback(ref);

  return (
    <div ref={ref} class="viewer delays-shot" role="dialog" aria-label="Closer look" tabIndex={-1}>
      <div class="sheet surface">
        <div class="title">
          {title}
          <IconButton name="Close" path={icons.close} onClick={close} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <div class="scroll" tabIndex={0}>
          {children}
        </div>
      </div>
    </div>
  );
}

function CommentSheet({ comment }: { comment: Comment }) {
  const { state, viewing } = useBar().model;
  const round = state.value.comments.filter(({ sentIn }) => sentIn === comment.sentIn);
  const index = round.indexOf(comment);

  function step(by: number) {
    const next = round.at((index + by) % round.length);
    if (next) viewing.value = { comment: next.id };
  }

  const title = (
    <>
      <div class="subject">
        <Subject pin={comment.pin} number={pinNumbers(state.value).get(comment.id)} />
      </div>
      <span class="hint">{`${index + 1} of ${round.length}`}</span>
      <IconButton name="Previous" path={icons.left} onClick={() => step(-1)} />
      <IconButton name="Next" path={icons.right} onClick={() => step(1)} />
    </>
  );
  return (
    <Sheet title={title} onStep={step}>
      <CommentDetails key={comment.id} comment={comment} />
    </Sheet>
  );
}

function CommentDetails({ comment }: { comment: Comment }) {
  const { pins } = useBar();
  const { pin, body, before, after } = comment;
  const [flipping, setFlipping] = useState(false);
  return (
    <>
      {hasComparison(comment) ? (
        <Comparison comment={comment} flipping={flipping} large />
      ) : (
        before && (
          <span class="frame">
            <Picture name={before} label="Before" large />
          </span>
        )
      )}
      <div class="exchange">
        <p class="prose">{body}</p>
        <Reply comment={comment} />
      </div>
      <div class="actions">
        {before && after?.picture && (
          <Button class="small" aria-pressed={flipping} onClick={() => setFlipping(!flipping)}>
            Flip between them
          </Button>
        )}
        {pin && (
          <Button class="small" onClick={() => pins.visit(comment)}>
            Show on the page
          </Button>
        )}
        <NotFixedButton comment={comment} />
      </div>
    </>
  );
}
