import { batch, effect } from '@preact/signals';
import type { Pick } from '../../../page/surface';
import type { Comment, Note, Pin } from '../../../protocol';
import { PHONE_WIDTH } from '../../../protocol';
import type { Bar } from '../../bar';
import { findComment } from '../../model/review';
import { visibleBox } from '../geometry';
import { capturePick } from './capture';
import type { FloatingNote } from './floating-note';
import type { FurtherElements } from './further-elements';

/** Ties notes and comments to the page's elements. */
export interface Pins {
  /** Opens the floating box on what was picked. */
  pick(pick: Pick): void;
  /** Goes to a comment's page and element. */
  visit(comment: Comment): void;
  /** Opens the floating box for a pin made earlier, and goes to its element. */
  write(about: Partial<Note>): void;
}

export function createPins(bar: Bar, floatingNote: FloatingNote, further: FurtherElements): Pins {
  const { model, surface, notes } = bar;
  const { state, floating, locations, scrollTarget, panel } = model;
  let tracked = new Map<string, Pin>();
  let trackedReview = '';
  /** The floating note whose element has been picked in this document. Any other is picked again once it is visible. */
  let pickedKey = '';

  function capture(key: string, pick: Pick) {
    pickedKey = key;
    model.picked.value = { box: pick.box, visible: pick.visible };
    void capturePick(bar, key, pick, further.addInside(pick));
  }

  async function pickAgain(key: string) {
    pickedKey = key;
    const pick = await surface.repick(key);
    if (!pick || floating.value?.key !== key) return;
    notes.change(key, { pin: pick.pin });
    capture(key, pick);
  }

  function navigate(url: string) {
    if (/^https?:/.test(url) && url !== location.href) location.assign(url);
  }

  effect(() => {
    const { reviewId, comments } = state.value;
    if (trackedReview !== reviewId) tracked = new Map();
    trackedReview = reviewId;
    // A comment's pin never changes, though an update of the comment brings a new copy of it.
    const pins = new Map<string, Pin>();
    for (const { id, pin } of comments) if (pin) pins.set(id, tracked.get(id) ?? pin);
    const note = floating.value;
    if (note?.pin) pins.set(note.key, note.pin);
    for (const pin of note?.also ?? []) if (pin.pick) pins.set(pin.pick, pin);
    if (!note) pickedKey = '';
    if (pins.size === tracked.size && [...pins].every(([id, pin]) => tracked.get(id) === pin)) return;
    tracked = pins;
    surface.track(pins);
  });

  // The floating box follows its element.
  locations.subscribe((all) => {
    const note = floating.value;
    const found = all.get(note?.key ?? '');
    if (!note || found?.status !== 'found') return;
    model.picked.value = found;
    if (pickedKey !== note.key && !note.edits && visibleBox(found)) void pickAgain(note.key);
  });

  effect(() => {
    const id = scrollTarget.value;
    if (!id || locations.value.get(id)?.status !== 'found') return;
    surface.reveal(id);
    scrollTarget.value = null;
    model.highlighted.value = id;
  });

  return {
    pick(pick) {
      if (model.phase.value === 'approved' || further.toggle(pick)) return;
      batch(() => {
        panel.value = model.aim.value = null;
        capture(floatingNote.open({ pin: pick.pin }).key, pick);
      });
    },
    visit({ id, pin, page, afterDue }) {
      // The list would cover a phone's whole page, or be in the way of the after picture.
      if (afterDue || bar.model.width.value <= PHONE_WIDTH) panel.value = null;
      const status = locations.value.get(id)?.status;
      model.viewing.value = null;
      scrollTarget.value = pin && status !== 'gone' ? id : null;
      if (!pin || status === 'elsewhere') navigate(pin?.url ?? page);
    },
    write(about) {
      const { key, pin } = floatingNote.open(about);
      const status = locations.value.get(about.reopens ?? about.edits ?? '')?.status;
      scrollTarget.value = pin && status !== 'gone' ? key : null;
      if (about.edits) return;
      panel.value = null;
      const reopened = findComment(state.value, about.reopens);
      if (pin && status === 'elsewhere') navigate(pin.url);
      else if (!pin && reopened) navigate(reopened.page);
    },
  };
}
