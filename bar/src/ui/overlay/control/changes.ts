import { batch, computed, effect } from '@preact/signals';
import type { Bar } from '../../bar';
import type { Pass } from '../../model/model';
import { isUnsent } from '../../model/review';
import {
  currentPass,
  ELSEWHERE,
  elsewhereSlide,
  isNew,
  isPending,
  type Slide,
  slideAfter,
  slideOf,
  slidesOf,
} from '../model/slides';
import { findThread } from '../model/thread';
import type { Threads } from './threads';

export type Changes = ReturnType<typeof createChanges>;

/** The reviewer's pass through Changes: its slides, which of them they have seen, and where they left off. */
export function createChanges({ model, focus }: Bar, threads: Threads) {
  const { state, viewing, panel } = model;
  const pass = computed(() => currentPass(state.value, model.pass.value));
  const slides = computed(() => slidesOf(state.value, threads.all.value, pass.value));
  const pending = computed(() => slides.value.filter((slide) => isPending(pass.value, slide)));
  const returnSlide = computed(() => slides.value.find(({ id }) => id === pass.value.place));

  const shown = computed(() => {
    const what = viewing.value;
    if (!what || 'picture' in what) return undefined;
    if ('elsewhere' in what) return elsewhereSlide(state.value);
    const thread = findThread(threads.all.value, what.comment);
    return thread && slideOf(thread);
  });

  function update(patch: Partial<Pass>) {
    const next = { ...pass.value, ...patch };
    // Each change is sent to the session with the draft.
    if (JSON.stringify(next) !== JSON.stringify(pass.value)) model.pass.value = next;
  }

  // The order is fixed while a slide is shown or the reviewer has left one for the page. The next pass starts with the
  // slides that are new by then.
  effect(() => {
    const slide = shown.value;
    if (slide) {
      const order = slides.value.flatMap(({ thread }) => thread?.id ?? []);
      update({ order, seen: { ...pass.value.seen, [slide.id]: slide.version } });
    } else if (!viewing.value && !returnSlide.value) update({ order: [] });
  });
  // Once Changes is open again, by any means, the reviewer has come back from the page.
  computed(() => shown.value?.id).subscribe((id) => id && update({ place: undefined }));

  /** Shows a slide. With no slide, closes Changes and ends the pass. */
  function show(slide?: Slide) {
    batch(() => {
      if (threads.replyShownIn.value === 'changes') threads.putReplyAside();
      viewing.value = slide ? (slide.thread ? { comment: slide.id } : { elsewhere: true }) : null;
      if (!slide) update({ place: undefined });
    });
    // The button that opened Changes may be about to be removed.
    if (!slide) focus('strip');
  }

  const after = ({ id }: Slide) => slideAfter(pass.value, slides.value, id);

  return {
    slides,
    /** The slide being shown. It is not among `slides` if its thread does not await judgement. */
    shown,
    /** The slide from which the reviewer went to the page. */
    returnSlide,
    hasPending: computed(() => pending.value.length > 0),
    hasNewSideEffects: computed(() => pending.value.some(({ id }) => id === ELSEWHERE)),
    isNew: (slide: Slide) => isNew(pass.value, slide),
    after,
    show,

    /** Opens Changes where the reviewer left it, or else at the first new slide. */
    open() {
      panel.value = null;
      show(returnSlide.value ?? pending.value.find((slide) => isNew(pass.value, slide)) ?? pending.value[0]);
    },
    /** Shows the slide `by` positions away from `from`, wrapping around at the ends. */
    step(from: Slide, by: number) {
      const index = slides.value.findIndex(({ id }) => id === from.id);
      if (index >= 0) show(slides.value.at((index + by) % slides.value.length));
    },
    /** Whether a slide can be resolved. One with an unsent reply cannot. */
    canResolve: ({ thread }: Slide) =>
      Boolean(thread?.lastSent && !thread.resolved && !isUnsent(thread.latest) && model.phase.value !== 'approved'),
    /**
     * Remembers the slide to return to. Call it before closing Changes to show the page. With no id, it does nothing
     * unless Changes is open.
     */
    rememberSlide(id = shown.value?.id) {
      if (slides.value.some((slide) => slide.id === id)) update({ place: id });
    },
  };
}
