// Changes: a slide for each thread that awaits the reviewer's judgement, and a last one for what else changed.
import { batch } from '@preact/signals';
import { useRef } from 'preact/hooks';
import * as icons from '../../icons';
import { isUnsent } from '../../model/review';
import { IconButton } from '../components/button';
import { CommentNumber, Subject, ViewBadges } from '../components/comment';
import { Picture } from '../components/picture';
import { useBar } from '../context';
import { findThread, sideEffectsOf, type Thread } from '../model/thread';
import { Pane, Sheet } from './sheet';
import { ElsewhereSlide, ThreadSlide } from './slides';

const ELSEWHERE = 'elsewhere';
type Slide = Thread | typeof ELSEWHERE;

/** Changes, or one thread, or a pasted picture, shown large. */
export function Viewer() {
  const { model, threads } = useBar();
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
  const slide = 'comment' in shown ? findThread(threads.all.value, shown.comment) : ELSEWHERE;
  return slide ? <Slides slide={slide} /> : null;
}

/** The slides that `slide` is among. One that is resolved meanwhile keeps its place, so that it can be gone back to. */
function useSlides(slide: Slide, hasSideEffects: boolean): Slide[] {
  const { all, toJudge } = useBar().threads;
  const included = useRef(new Set<string>()).current;
  for (const { id } of toJudge.value) included.add(id);
  if (slide !== ELSEWHERE && !included.has(slide.id)) return [slide];
  const slides: Slide[] = all.value.filter(({ id }) => included.has(id));
  return hasSideEffects || slide === ELSEWHERE ? [...slides, ELSEWHERE] : slides;
}

function Slides({ slide }: { slide: Slide }) {
  const { model, threads, focus } = useBar();
  const sideEffects = sideEffectsOf(model.state.value);
  const slides = useSlides(slide, sideEffects.length > 0);
  const index = slides.indexOf(slide);
  const thread = slide === ELSEWHERE ? undefined : slide;
  const isOpen = thread && !thread.resolved && model.phase.value !== 'approved';
  const resolves = Boolean(isOpen && thread.lastSent && !isUnsent(thread.latest));

  function show(next?: Slide) {
    batch(() => {
      if (threads.replyPlace.value === 'changes') threads.putReplyAside();
      model.viewing.value = next ? (next === ELSEWHERE ? { elsewhere: true } : { comment: next.id }) : null;
    });
    // The button that opened Changes may be about to go.
    if (!next) focus('strip');
  }
  const step = (by: number) => () => show(slides.at((index + by) % slides.length));
  const next = slides.slice(index + 1).find((later) => later === ELSEWHERE || !later.resolved);
  function accept() {
    if (thread && resolves) threads.setResolved(thread, true);
    show(next);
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
      {slides.length > 1 && (
        <>
          <span class="hint position" aria-live="polite">{`${index + 1} of ${slides.length}`}</span>
          <IconButton name="Previous" path={icons.left} onClick={step(-1)} />
          <IconButton name="Next" path={icons.right} onClick={step(1)} />
        </>
      )}
    </>
  );
  const keys = { ArrowLeft: step(-1), ArrowRight: step(1), Enter: accept, r: () => isOpen && threads.reply(thread) };
  return (
    <Sheet title={title} keys={keys}>
      {thread ? (
        <ThreadSlide thread={thread} accept={acceptButton} />
      ) : (
        <ElsewhereSlide sideEffects={sideEffects} accept={acceptButton} />
      )}
    </Sheet>
  );
}
