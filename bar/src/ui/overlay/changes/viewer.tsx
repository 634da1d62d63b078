// Changes: a slide for each thread that awaits the reviewer's judgement, and a last one for what else changed.
import * as icons from '../../icons';
import { IconButton } from '../components/button';
import { CommentNumber, Subject, ViewBadges } from '../components/comment';
import { Picture } from '../components/picture';
import { useBar } from '../context';
import { optionsOf } from '../model/options';
import type { Slide } from '../model/slides';
import { isOpenQuestion } from '../model/thread';
import { Rail } from './rail';
import { Pane, Sheet } from './sheet';
import { ElsewhereSlide, ThreadSlide } from './slides';

/** The large dialog that shows Changes, a single thread, or a pasted picture. */
export function Viewer() {
  const { model, changes } = useBar();
  const shown = model.viewing.value;
  if (!shown) return null;
  if ('picture' in shown) {
    return (
      <Sheet title={<b>Attached picture</b>}>
        <Pane class="stage attached">
          <span class="frame">
            <Picture name={shown.picture} label="Attached picture" large />
          </span>
        </Pane>
      </Sheet>
    );
  }
  const slide = changes.shown.value;
  return slide ? <Slides slide={slide} /> : null;
}

function Slides({ slide }: { slide: Slide }) {
  const { model, host, threads, changes } = useBar();
  const { thread } = slide;
  const slides = changes.slides.value;
  const index = slides.findIndex(({ id }) => id === slide.id);
  const hasOthers = index >= 0 && slides.length > 1;
  const isOpen = thread && !thread.resolved && model.phase.value !== 'approved';
  const resolves = changes.canResolve(slide);

  const step = (by: number) => () => changes.step(slide, by);
  const next = changes.after(slide);
  function accept() {
    if (thread && resolves) threads.resolve([thread]);
    changes.show(next);
  }
  // The agent is waiting for an answer, so neither Enter nor the main button resolves the thread.
  const wantsAnswer = isOpen && resolves && (isOpenQuestion(thread) || Boolean(optionsOf(thread)));
  function answer() {
    const firstPick = host.root.querySelector<HTMLElement>('.viewer .pick');
    if (firstPick) host.focus(firstPick);
    else if (thread) threads.reply(thread);
  }
  const acceptButton = { name: resolves ? 'Resolve' : next ? 'Go on' : 'Finish', onClick: accept };

  const title = (
    <>
      <div class="subject">
        {thread ? (
          <>
            <CommentNumber id={thread.id} />
            <Subject pin={thread.latest.pin} />
            <ViewBadges view={thread.latest.view} />
          </>
        ) : (
          <b class="cut">Also changed</b>
        )}
      </div>
      {hasOthers && (
        <>
          <span class="hint position" aria-live="polite">{`${index + 1} of ${slides.length}`}</span>
          <IconButton name="Previous" path={icons.left} onClick={step(-1)} />
          <IconButton name="Next" path={icons.right} onClick={step(1)} />
        </>
      )}
    </>
  );
  const keys = {
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    Enter: wantsAnswer ? answer : accept,
    r: () => isOpen && threads.reply(thread),
  };
  return (
    <Sheet title={title} keys={keys} rail={hasOthers && <Rail current={slide} />}>
      {slide.thread ? (
        <ThreadSlide thread={slide.thread} accept={acceptButton} wantsAnswer={Boolean(wantsAnswer)} />
      ) : (
        <ElsewhereSlide sideEffects={slide.sideEffects} accept={acceptButton} />
      )}
    </Sheet>
  );
}
