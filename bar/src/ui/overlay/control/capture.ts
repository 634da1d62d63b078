// Asks the session to photograph and inspect picked elements.
import { effect, signal, untracked } from '@preact/signals';
import type { Pick } from '../../../page/surface';
import type { Box } from '../../../protocol';
import type { Core } from '../../bar';
import { isUnsent } from '../../model/review';
import { viewport, visibleBox } from '../geometry';
import { elementsOf } from '../model/elements';
import { targetsOf } from '../model/thread';

/** The delay after each retry. After the last one there are no more retries until the next page load. */
const PAUSES_MS = [2000, 5000, 15_000, 30_000];

export interface KeyedPick extends Pick {
  key: string;
}

/** The visible boxes of the floating note's other elements, if `key` is one of its elements. */
function othersInSight({ floating, locations }: Core['model'], key: string): Record<string, Box> {
  const elements = floating.value ? elementsOf(floating.value) : [];
  const others = elements.filter((element) => element.key !== key);
  if (others.length === elements.length) return {};
  return Object.fromEntries(
    others.flatMap((other) => {
      const place = locations.value.get(other.id);
      return place?.status === 'found' && place.visible ? [[other.key, place.visible]] : [];
    }),
  );
}

/**
 * Captures what was picked for a note's key or a comment's id, with the overlays hidden. The picks in `more` use the
 * same screenshot.
 */
export async function capturePick({ model, session }: Core, key: string, pick: Pick, more: KeyedPick[] = []) {
  if (!pick.visible) return;
  const also = more.flatMap(({ key, element, visible }) => (visible ? { key, element, box: visible } : []));
  const others = othersInSight(model, key);
  model.capturing.value++;
  const request = { key, element: pick.element, box: pick.visible, also, others, viewport: viewport() };
  // If this fails, the comment is still saved, and shows what it is missing.
  await session.request('capturePick', request).catch(() => {});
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
    // If a dialog or a header covers the element, the picture would show that instead.
    const pick = !(await core.surface.isCovered(id)) && (await core.surface.repick(id));
    if (pick) await capturePick(core, id, pick);
    tries.set(id, count + 1);
    setTimeout(() => (busy.value = false), PAUSES_MS[count]);
  }

  effect(() => {
    // A capture would hide the box that the reviewer is typing in.
    if (busy.value || floating.value) return;
    const due = state.value.comments
      .filter(isUnsent)
      .flatMap(targetsOf)
      .find(
        ({ id, incomplete }) =>
          incomplete && (tries.get(id) ?? 0) < PAUSES_MS.length && visibleBox(locations.value.get(id)),
      );
    if (due) untracked(() => void retry(due.id));
  });
}
