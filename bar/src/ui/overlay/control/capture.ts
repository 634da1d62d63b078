// Has picked elements photographed and inspected.
import { effect, signal, untracked } from '@preact/signals';
import type { Pick } from '../../../page/surface';
import type { Core } from '../../bar';
import { isUnsent } from '../../model/review';
import { viewport, visibleBox } from '../geometry';

/** The pause after each further try. There are no more tries than these, until the next page load. */
const PAUSES_MS = [2000, 5000, 15_000, 30_000];

/** Captures what was picked for a note's key or a comment's id, with our drawing hidden. */
export async function capturePick({ model, session }: Core, key: string, { element, visible }: Pick): Promise<void> {
  if (!visible) return;
  model.capturing.value++;
  // The comment is kept all the same, and says what it is missing.
  await session.request('capturePick', { key, element, box: visible, viewport: viewport() }).catch(() => {});
  model.capturing.value--;
}

/** Tries again for the unsent comments that lack their picture or source, whenever their elements are in sight. */
export function retryMissingCaptures(core: Core): void {
  const { state, locations, floating } = core.model;
  const tries = new Map<string, number>();
  const busy = signal(false);

  async function retry(id: string) {
    const count = tries.get(id) ?? 0;
    busy.value = true;
    // An element under a dialog or a header would give a picture of that.
    const pick = !(await core.surface.isCovered(id)) && (await core.surface.repick(id));
    if (pick) await capturePick(core, id, pick);
    tries.set(id, count + 1);
    setTimeout(() => (busy.value = false), PAUSES_MS[count]);
  }

  effect(() => {
    // A capture would hide the box that the reviewer is typing in.
    if (busy.value || floating.value) return;
    const due = state.value.comments.find(
      (comment) =>
        comment.missing?.length &&
        isUnsent(comment) &&
        (tries.get(comment.id) ?? 0) < PAUSES_MS.length &&
        visibleBox(locations.value.get(comment.id)),
    );
    if (due) untracked(() => void retry(due.id));
  });
}
