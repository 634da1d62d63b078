import { isLoaded } from '../../document';
import { intercept } from '../../intercept';
import type { PinLocation, Surface } from '../../page/surface';
import { BAR_HEIGHT, type Box } from '../../protocol';
import type { Core } from '../bar';
import { isMissing, overlap, viewport } from '../geometry';

const INTERVAL_MS = 300;
/** How many intervals a page that is still loading is given. */
const LOADING_PATIENCE = 15;
/** How many intervals an element must stay gone, since apps draw late. */
const MISSING_PATIENCE = 3;
/** How many intervals to wait for a splash screen to go. After that it takes a click, a key or a scroll. */
const COVER_PATIENCE = 30;
/** How far our shadows reach. */
const SHADOW = 28;

/** Whether all of a length is seen or, where there is too little room for that, a good part of it. */
const enough = (seen: number, whole: number, room: number) => seen > (whole > room ? room / 2 : whole - 1);

function inFullSight(where?: PinLocation): Box | null {
  if (where?.status !== 'found' || !where.visible) return null;
  const { box, visible, room = box } = where;
  const wide = enough(visible.width, box.width, Math.min(room.width, innerWidth));
  return wide && enough(visible.height, box.height, Math.min(room.height, innerHeight - BAR_HEIGHT)) ? visible : null;
}

/**
 * Has the elements that the agent worked on photographed as they come into sight. Drawing marked `shy` steps aside for
 * that; drawing marked `solid` is in use, and the photograph waits.
 */
export function photographFixes({ store, host, session }: Core, surface: Surface): void {
  let running = false;
  let loadingFor = 0;
  let coveredFor = 0;
  const goneFor = new Map<string, number>();

  const drawnOn = (selector: string, boxes: Box[]) =>
    [...host.layer.querySelectorAll(selector)].filter((drawing) => {
      const rect = drawing.getBoundingClientRect();
      return rect.width > 0 && boxes.some((box) => overlap(rect, box, SHADOW));
    });

  function survey() {
    const { state, places } = store.now;
    const due = document.hidden ? [] : state.comments.filter(({ afterDue }) => afterDue);
    return {
      shots: due.flatMap(({ id }) => {
        const box = inFullSight(places.get(id));
        return box && drawnOn('.solid', [box]).length === 0 ? { comment: id, box } : [];
      }),
      gone: due.filter(({ id, after }) => !after && isMissing(places.get(id))).map(({ id }) => id),
    };
  }

  function stepAside(boxes: Box[]) {
    const inTheWay = drawnOn('.shy', boxes);
    for (const drawing of host.layer.querySelectorAll('.shy')) {
      drawing.classList.toggle('away', inTheWay.includes(drawing));
    }
  }

  /** False when there is nothing left to do for now. */
  async function takeOnce() {
    const { shots: inSight, gone } = survey();
    if (inSight.length + gone.length === 0) return false;
    const loading = !isLoaded() || document.fonts.status !== 'loaded';
    if (loading && loadingFor++ < LOADING_PATIENCE) return true;
    const covered = await Promise.all(inSight.map(({ comment }) => surface.isCovered(comment)));
    const shots = inSight.filter((_, index) => !covered[index]);
    if (shots.length + gone.length === 0 && coveredFor++ > COVER_PATIENCE) return false;
    for (const id of gone) goneFor.set(id, (goneFor.get(id) ?? 0) + 1);
    const missing = gone.filter((id) => (goneFor.get(id) ?? 0) > MISSING_PATIENCE);
    stepAside(shots.map(({ box }) => box));
    if (shots.length + missing.length > 0)
      await session.request('captureAfters', { shots, missing, viewport: viewport() });
    return true;
  }

  async function run() {
    coveredFor = 0;
    if (running || !store.now.state.comments.some(({ afterDue }) => afterDue)) return;
    running = true;
    // After a refusal they are still due, and the next change tries again.
    while (await takeOnce().catch(() => false)) await new Promise((resume) => setTimeout(resume, INTERVAL_MS));
    stepAside([]);
    goneFor.clear();
    running = false;
  }

  // After every view has drawn the change.
  store.watch(['state', 'places', 'panel', 'floating', 'viewing', 'hovered', 'typing'], () => queueMicrotask(run));
  intercept(['visibilitychange', 'pointerup', 'keyup'], run);
}
