import { isLoaded } from '../../../document';
import type { Box } from '../../../protocol';
import type { Core } from '../../bar';
import { fullyVisibleBox, overlap, viewport } from '../geometry';
import { targetsOf } from '../model/thread';

const INTERVAL_MS = 300;
/** How many intervals a page that is still loading is given. */
const MAX_LOADING_WAITS = 15;
/** How many intervals to wait for a splash screen to go. After that it takes a click, a key or a scroll. */
const MAX_COVERED_WAITS = 30;
/** How far our shadows reach. */
const SHADOW = 28;

/**
 * Has the elements that the agent worked on photographed as they come into view. Drawing of the class `hides-for-shot`
 * is hidden for that; drawing of the class `delays-shot` is in use, and the screenshot waits until it has gone.
 */
export function captureAfterPictures({ model, host, session, surface, intercept }: Core): void {
  const { state, locations } = model;
  let running = false;
  let loadingWaits = 0;
  let coveredWaits = 0;

  const drawnOver = (selector: string, boxes: Box[]) =>
    [...host.layer.querySelectorAll(selector)].filter((drawing) => {
      const rect = drawing.getBoundingClientRect();
      return rect.width > 0 && boxes.some((box) => overlap(rect, box, SHADOW));
    });

  const dueTargets = () => state.value.comments.flatMap(targetsOf).filter(({ afterDue }) => afterDue);

  function findDue() {
    const due = document.hidden ? [] : dueTargets();
    return due.flatMap(({ id }) => {
      const box = fullyVisibleBox(locations.value.get(id), model.covered.value);
      return box && drawnOver('.delays-shot', [box]).length === 0 ? { comment: id, box } : [];
    });
  }

  function hideDrawingOver(boxes: Box[]) {
    const inShot = drawnOver('.hides-for-shot', boxes);
    for (const drawing of host.layer.querySelectorAll('.hides-for-shot')) {
      drawing.toggleAttribute('data-in-shot', inShot.includes(drawing));
    }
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
    hideDrawingOver(shots.map(({ box }) => box));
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
    hideDrawingOver([]);
    running = false;
  }

  // Preact draws a change in a microtask, so the one after that sees what is on screen.
  const runOnceDrawn = () => queueMicrotask(() => queueMicrotask(run));
  const { panel, floating, viewing, hovered, typing } = model;
  for (const source of [state, locations, panel, floating, viewing, hovered, typing]) source.subscribe(runOnceDrawn);
  intercept(['visibilitychange', 'pointerup', 'keyup'], run);
}
