import { isLoaded } from '../../../document';
import type { Core } from '../../bar';
import { fullyVisibleBox, viewport } from '../geometry';
import { targetsOf } from '../model/thread';

const INTERVAL_MS = 300;
/** How many intervals a page that is still loading is given. */
const MAX_LOADING_WAITS = 15;
/** How many intervals to wait for a splash screen to go. After that it takes a click, a key or a scroll. */
const MAX_COVERED_WAITS = 30;

/**
 * Has the elements that the agent worked on photographed as they come into view. Drawing of the class `hides-for-shot`
 * is hidden for that; drawing of the class `delays-shot` is in use, and the screenshot waits until it has gone.
 * Both count wherever they are, since the pictures show the element's surroundings and the whole screen too.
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

  /** It stays hidden from one screenshot to the next, so that it does not flicker. */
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
    // After a refusal they are still due, and the next change tries again.
    while (await captureOnce().catch(() => false)) await new Promise((resume) => setTimeout(resume, INTERVAL_MS));
    hideDrawing(false);
    running = false;
  }

  // Preact draws a change in a microtask, so the one after that sees what is on screen.
  const runOnceDrawn = () => queueMicrotask(() => queueMicrotask(run));
  const { panel, floating, viewing, hovered, typing } = model;
  for (const source of [state, locations, panel, floating, viewing, hovered, typing]) source.subscribe(runOnceDrawn);
  intercept(['visibilitychange', 'pointerup', 'keyup'], run);
}
