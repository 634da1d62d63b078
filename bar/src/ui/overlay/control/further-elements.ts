// Lets the floating note point at several elements.
import { batch, computed, effect, type Signal, signal, untracked } from '@preact/signals';
import type { Pick } from '../../../page/surface';
import { MAX_TARGETS, type Note } from '../../../protocol';
import type { Bar } from '../../bar';
import { newKey } from '../../model/note';
import { findComment } from '../../model/review';
import { fullyVisibleBox } from '../geometry';
import { elementsOf, indexOfPick, ownsElements, withoutElement } from '../model/elements';
import { isCurrentView } from '../model/view';
import { withToolChangesAsText } from '../model/widened';
import { capturePick, type KeyedPick } from './capture';

export interface FurtherElements {
  /** While this is set, the next pick counts as one with Shift held. It is for the keyboard, and for touch. */
  picking: Signal<boolean>;
  /** Adds what was picked to the floating note, or removes it. False if the pick is for a new note. */
  toggle(pick: Pick): boolean;
  /**
   * If the floating note was opened on an area, adds the elements inside that area to it. Returns them, for capturing.
   */
  addInside(pick: Pick): KeyedPick[];
}

export function createFurtherElements(bar: Bar): FurtherElements {
  const { model, surface, notes, focus } = bar;
  const { floating, locations, notice } = model;
  const picking = signal(false);
  /**
   * Maps each pick key to the note that it was picked for in this document. Other elements are picked again once they
   * are visible.
   */
  const pickedFor = new Map<string, string>();

  function append(note: Note, picks: Pick[]): KeyedPick[] {
    const keyed = picks.map((pick) => ({ ...pick, key: newKey() }));
    for (const { key } of keyed) pickedFor.set(key, note.key);
    notes.change(note.key, { also: [...(note.also ?? []), ...keyed.map(({ pin, key }) => ({ ...pin, pick: key }))] });
    return keyed;
  }

  function remove(note: Note, index: number) {
    const promoted = index === 0 && locations.value.get(note.also?.[0]?.pick ?? '');
    if (promoted) model.picked.value = promoted.status === 'found' ? promoted : null;
    // A suggestion and adjustments apply to the first element, and must not move to the element that replaces it.
    notes.change(note.key, { ...(index === 0 && withToolChangesAsText(note)), ...withoutElement(note, index) });
  }

  /** Adds or removes the element. If that is not allowed, returns a message that says why. */
  function change(note: Note, pick: Pick): string | undefined {
    if (!ownsElements(note)) return 'You cannot change this comment’s elements. Start a new comment instead.';
    const count = elementsOf(note).length;
    const index = indexOfPick(note, pick, locations.value);
    if (index >= 0 && count === 1) return 'That is the comment’s only element. Pick another before you remove it.';
    if (index < 0 && count >= MAX_TARGETS) return `A comment can point at ${MAX_TARGETS} elements at most.`;
    if (index < 0 && !isCurrentView(note.view))
      return 'To add an element, go back to the width and colour scheme in which you started this comment.';
    if (index >= 0) remove(note, index);
    else for (const added of append(note, [pick])) void capturePick(bar, added.key, added);
    return undefined;
  }

  async function pickAgain(noteKey: string, keys: string[]) {
    const repick = async (key: string) => {
      // If a dialog or a header covers the element, the picture would show that instead.
      const pick = !(await surface.isCovered(key)) && (await surface.repick(key));
      return pick && pick.visible !== null ? { ...pick, key } : [];
    };
    const picks = (await Promise.all(keys.map(repick))).flat();
    const [note, [first, ...rest]] = [floating.value, picks];
    if (note?.key !== noteKey || !first) return;
    const also = note.also?.map((pin) => ({
      ...(picks.find(({ key }) => key === pin.pick)?.pin ?? pin),
      pick: pin.pick,
    }));
    notes.change(noteKey, { also });
    await capturePick(bar, first.key, first, rest);
  }

  effect(() => {
    const note = floating.value;
    if (!note) return pickedFor.clear();
    const now = locations.value;
    // Skip an edit, because it uses the pictures of the comment that it edits.
    if (!isCurrentView(note.view) || findComment(model.state.value, note.edits)) return;
    const due = elementsOf(note)
      .slice(1)
      .filter(({ key }) => pickedFor.get(key) !== note.key && fullyVisibleBox(now.get(key), model.covered.value))
      .map(({ key }) => key);
    for (const key of due) pickedFor.set(key, note.key);
    if (due.length > 0) untracked(() => void pickAgain(note.key, due));
  });

  computed(() => model.selecting.value && !model.typing.value && floating.value?.key).subscribe((key) => {
    if (!key) picking.value = false;
  });

  let refusal: typeof notice.value = null;
  return {
    picking,
    toggle(pick) {
      const note = floating.value;
      if (!note || !(pick.further || picking.value)) return false;
      batch(() => {
        const text = change(note, pick);
        if (text || notice.value === refusal) notice.value = refusal = text ? { text } : null;
        picking.value = false;
        model.aim.value = null;
        focus('floating');
      });
      return true;
    },
    addInside({ inside }) {
      const note = floating.value;
      return note && inside && !note.also?.length ? append(note, inside) : [];
    },
  };
}
