import * as icons from '../../icons';
import { Button, Icon, IconButton } from '../components/button';
import { CommentNumber } from '../components/comment';
import { PickButton } from '../components/options';
import { ReplyButton } from '../components/thread-actions';
import { useBar } from '../context';
import { optionsOf } from '../model/options';
import type { Slide } from '../model/slides';
import { isOpenQuestion, numberOf } from '../model/thread';

/** A toast for judging a slide after the reviewer has left Changes for the page. It also leads back to Changes. */
export function PageControl() {
  const { model, changes, threads, guide, focus } = useBar();
  const slide = changes.returnSlide.value;
  if (!slide?.thread || model.viewing.value || model.floating.value) return null;
  const { thread } = slide;
  const next = changes.after(slide);
  const asks = isOpenQuestion(thread);
  const tried = optionsOf(thread)?.find(({ url }) => url === location.href);

  function goTo(other?: Slide) {
    guide.stop();
    // This button is about to be removed, and Changes returns the focus to whatever had it.
    focus('strip');
    model.panel.value = model.highlighted.value = null;
    changes.show(other);
  }
  function resolve() {
    threads.resolve([thread]);
    goTo(next);
  }

  return (
    <fieldset class="toast surface hides-for-shot page-control" aria-label="Judge this change">
      <Button
        class="quiet subject"
        aria-label={`Back to comment ${numberOf(thread.id)}: ${thread.latest.body}`}
        title="Back to its slide"
        onClick={() => goTo(slide)}
      >
        <CommentNumber id={thread.id} /> <span class="cut">{thread.latest.body}</span>
      </Button>
      {tried && <PickButton thread={thread} label={tried.label} />}
      {changes.canResolve(slide) && !tried && (
        <Button class={asks ? 'small' : 'small primary'} onClick={({ detail }) => detail <= 1 && resolve()}>
          Resolve
        </Button>
      )}
      {!thread.resolved && <ReplyButton thread={thread} class={asks && !tried ? 'small primary' : 'small'} />}
      <Button
        class="small"
        title={next ? 'Go to the next slide' : 'This was the last slide'}
        onClick={() => goTo(next)}
      >
        Next
        <Icon path={icons.right} />
      </Button>
      <IconButton name="Leave Changes" path={icons.close} onClick={() => goTo()} />
    </fieldset>
  );
}
