import { isLoaded } from '../../../document';
import type { Core } from '../../bar';
import { fullyVisibleBox, viewport } from '../geometry';
import { targetsOf } from '../model/thread';

const INTERVAL_MS = 300;
/** How many intervals to wait for a page that is still loading. */
const MAX_LOADING_WAITS = 15;
/** How many intervals to wait for a splash screen to go. After that, only a click, a key or a scroll retries. */
const MAX_COVERED_WAITS = 30;

/**
 * Takes the After pictures of the elements that the agent worked on, as they come into view. Parts of the bar with the
 * class `hides-for-shot` are hidden for the screenshot. Parts with the class `delays-shot` are in use, so the
 * screenshot waits until they close. This applies anywhere on the screen, since the pictures also show the element's
 * surroundings and the whole viewport.
 */
export function captureAfterPictures({ model, host, session, surface, intercept }: Core): void {
  const { state, locations } = model;
  let running = false;
  let hiding = false;
  let loadingWaits = 0;
  let coveredWaits = 0;

  const isInUse = () => [...host.layer.querySelectorAll('.delays-shot')].some((drawing) => drawing.checkVisibility());

  // While the agent has a round, the page may show half-edited code.
  const dueTargets = () =>
    model.phase.value === 'reviewing' ? state.value.comments.flatMap(targetsOf).filter(({ afterDue }) => afterDue) : [];

  function findDue() {
    const due = document.hidden || state.value.notReloaded || isInUse() ? [] : dueTargets();
    return due.flatMap(({ id }) => {
      const box = fullyVisibleBox(locations.value.get(id), model.covered.value);
      return box ? { comment: id, box } : [];
    });
  }

  /** The overlays stay hidden between screenshots, so that they do not flicker. */
  function hideDrawing(hide: boolean) {
    model.capturing.value += Number(hide) - Number(hiding);
    hiding = hide;
  }

  /** False when there is nothing left to do for now. */
  async function captureOnce() {
    const visible = findDue();
    if (visible.length === 0) return false;
    const loading = !isLoaded() || document.fonts.status !== 'loaded';
    if (loading && loadingWaits++ < MAX_LOADING_WAITS) return true;
    const covered = await Promise.all(visible.map(({ comment }) => surface.isCovered(comment)));
    const clear = visible.filter((_, index) => !covered[index]);
    const shots = await Promise.all(
      clear.map(async (shot) => ({ ...shot, ...(await surface.difference(shot.comment)) })),
    );
    if (shots.length === 0 && coveredWaits++ > MAX_COVERED_WAITS) return false;
    hideDrawing(shots.length > 0);
    if (shots.length > 0)
      await session.request('captureAfters', { shots, inset: model.covered.value, viewport: viewport() });
    return true;
  }

  async function run() {
    coveredWaits = 0;
    if (running || dueTargets().length === 0) return;
    running = true;
    // If a request fails, the Afters are still due, and the next change retries.
    while (await captureOnce().catch(() => false)) await new Promise((resume) => setTimeout(resume, INTERVAL_MS));
    hideDrawing(false);
    running = false;
  }

  // Preact renders in a microtask, so a second microtask sees the updated DOM.
  const runOnceDrawn = () => queueMicrotask(() => queueMicrotask(run));
  const { panel, floating, viewing, hovered, typing } = model;
  for (const source of [state, locations, panel, floating, viewing, hovered, typing]) source.subscribe(runOnceDrawn);
  intercept(['visibilitychange', 'pointerup', 'keyup'], run);
}
