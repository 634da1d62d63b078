import { batch, computed, effect } from '@preact/signals';
import { isMissing, type Pick } from '../../../page/surface';
import { type Comment, type CommentSubject, type Note, PHONE_WIDTH, type Pin } from '../../../protocol';
import type { Bar } from '../../bar';
import { isEdit } from '../../model/note';
import { findComment } from '../../model/review';
import { markedTarget, visibleBox } from '../geometry';
import { hasGone, targetsOf } from '../model/thread';
import { isCurrentView, isLikeCurrentView } from '../model/view';
import { capturePick } from './capture';
import type { FloatingNote } from './floating-note';
import type { FurtherElements } from './further-elements';
import { GUIDED_CONTROL, type GuideControl } from './guide';
import type { Threads } from './threads';

/** Ties notes and comments to the page's elements. */
export interface Pins {
  /** Opens the floating box on what was picked. */
  pick(pick: Pick): void;
  /** Asks the session to photograph and inspect the floating note's element. */
  capture(key: string, pick: Pick): Promise<void>;
  /** Goes to a comment's place, and scrolls to `target`. The default target is the element with the marker. */
  visit(comment: Comment, target?: CommentSubject): void;
  /** Opens the floating box for a pin made earlier, and goes to its element. */
  write(about: Partial<Note>): void;
}

export function createPins(
  bar: Bar,
  floatingNote: FloatingNote,
  further: FurtherElements,
  threads: Threads,
  guide: GuideControl,
): Pins {
  const { model, surface, notes } = bar;
  const { state, floating, locations, scrollTarget, panel } = model;
  let tracked = new Map<string, Pin>();
  let trackedReview = '';
  /**
   * The key of the floating note, if its element was picked in this document. Otherwise the element is picked again
   * once it is visible.
   */
  let pickedKey = '';

  function capture(key: string, pick: Pick) {
    pickedKey = key;
    model.picked.value = { box: pick.box, visible: pick.visible };
    return capturePick(bar, key, pick, further.addInside(pick));
  }

  async function pickAgain(key: string) {
    pickedKey = key;
    const pick = await surface.repick(key);
    if (!pick || floating.value?.key !== key) return;
    notes.change(key, { pin: pick.pin });
    await capture(key, pick);
  }

  /**
   * Asks the session to guide the reviewer to a comment, unless its element is already visible. Returns false if the
   * element has gone.
   */
  function goToPlace({ page, view }: Comment, target: CommentSubject): boolean {
    const { id, pin } = target;
    guide.stop();
    const found = locations.value.get(id);
    const inView = isLikeCurrentView(state.value, view);
    if (inView && isMissing(found) && hasGone(target)) return false;
    const here = pin ? visibleBox(found) : page === location.href;
    if (!here || !inView) guide.start({ comment: id });
    return true;
  }

  effect(() => {
    const { reviewId, comments } = state.value;
    if (trackedReview !== reviewId) tracked = new Map();
    trackedReview = reviewId;
    // A comment's pin never changes, though an update of the comment brings a new copy of it.
    const pins = new Map<string, Pin>();
    for (const { id, pin } of comments.flatMap(targetsOf)) if (pin) pins.set(id, tracked.get(id) ?? pin);
    const note = floating.value;
    if (note?.pin) pins.set(note.key, note.pin);
    for (const pin of note?.also ?? []) if (pin.pick) pins.set(pin.pick, pin);
    if (guide.control.value) pins.set(GUIDED_CONTROL, guide.control.value);
    if (!note) pickedKey = '';
    if (pins.size === tracked.size && [...pins].every(([id, pin]) => tracked.get(id) === pin)) return;
    tracked = pins;
    surface.track(pins);
  });

  // The floating box follows its element. For a reply, that is the element of the comment that it answers.
  computed(() => locations.value.get(floating.value?.replyTo ?? floating.value?.key ?? '')).subscribe((found) => {
    const note = floating.value;
    if (!note || found?.status !== 'found') return;
    model.picked.value = found;
    const hasPictures = pickedKey === note.key || findComment(state.value, note.edits);
    const wantsPick = note.pin && !hasPictures && isCurrentView(note.view);
    if (wantsPick && visibleBox(found)) void pickAgain(note.key);
  });

  effect(() => {
    const id = scrollTarget.value;
    if (!id || locations.value.get(id)?.status !== 'found') return;
    surface.reveal(id);
    scrollTarget.value = null;
    model.highlighted.value = id;
  });

  return {
    capture,
    pick(pick) {
      if (model.phase.value === 'approved' || further.toggle(pick)) return;
      guide.stop();
      batch(() => {
        panel.value = model.aim.value = null;
        threads.markersHidden.value = false;
        const { key, view } = floatingNote.open({ pin: pick.pin });
        if (isCurrentView(view)) void capture(key, pick);
        else model.picked.value = { box: pick.box, visible: pick.visible };
      });
    },
    visit(comment, target = markedTarget(targetsOf(comment), locations.value) ?? comment) {
      // Close the list if it would cover a phone's whole page, or block the After picture.
      if (target.afterDue || Math.min(model.width.value, comment.view?.width ?? Infinity) <= PHONE_WIDTH)
        panel.value = null;
      model.viewing.value = null;
      const mayBeThere = goToPlace(comment, target);
      scrollTarget.value = target.pin && mayBeThere ? target.id : null;
      if (!mayBeThere) model.notice.value = { text: 'Its element has gone from the page.' };
    },
    write(about) {
      const note = floatingNote.open(about);
      const editing = isEdit(state.value, note);
      const reopened = !editing && findComment(state.value, note.reopens);
      const gone = reopened ? !goToPlace(reopened, reopened) : locations.value.get(note.edits ?? '')?.status === 'gone';
      scrollTarget.value = note.pin && !gone ? note.key : null;
      if (!editing) panel.value = null;
    },
  };
}
