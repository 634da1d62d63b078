// The bar's user interface. `strip` is drawn at every page load; `overlay` is a lazy script.
import { effect } from '@preact/signals-core';
import type { Host } from '../host/host';
import { intercept } from '../intercept';
import type { Surface, SurfaceEvents } from '../page/surface';
import { BAR_HEIGHT, type Session, type State } from '../protocol';
import type { Bar, Core, Overlay, OverlayScript } from './bar';
import { syncDraft } from './control/drafts';
import { listenForKeys, runCommand } from './control/keys';
import { createNotes } from './control/notes';
import { syncSelectTool } from './control/select';
import { createModel, type Model } from './model/model';
import { drawRoot } from './strip/root';

export interface Parts {
  session: Session;
  host: Host;
  inset: { set(pixels: number): void };
  createSurface(events: SurfaceEvents): Surface;
  loadOverlay(): Promise<OverlayScript>;
  loadTools: Core['loadTools'];
}

/** Puts the bar on the page. Call it while the script first runs. */
export function mountBar({ session, host, inset, createSurface, loadOverlay, loadTools }: Parts): Bar {
  const model = createModel();
  let overlay: Promise<Overlay> | undefined;

  const surface = createSurface({
    aim: (aim) => (model.aim.value = aim),
    moved: (locations) => (model.locations.value = new Map(locations)),
    pick: async (pick) => (await bar.overlay()).pick(pick),
    command: (command) => runCommand(bar, command),
  });
  const core: Core = {
    model,
    host,
    session,
    surface,
    intercept,
    loadTools,
    warn(reason) {
      model.notice.value = { text: reason instanceof Error ? reason.message : `${reason}`, warning: true };
    },
    focus: (on) => (model.focusRequest.value = { on }),
    overlay: () => (overlay ??= loadOverlay().then((script) => script.mountOverlay(bar, mountPoints))),
  };
  const bar: Bar = { ...core, notes: createNotes(core) };

  model.covered.subscribe((covered) => {
    inset.set(covered);
    surface.setInset(covered);
  });
  session.onState((state) => (model.state.value = state));
  session.onLost((lost) => (model.lost.value = lost));

  const mountPoints = drawRoot(bar);
  effect(() => {
    if (!overlay && needsOverlay(model)) void bar.overlay();
  });
  syncSelectTool(bar);
  listenForKeys(bar);
  syncDraft(bar);
  return bar;
}

/** Whether the overlay has something to draw, or soon will have something to send. */
const needsOverlay = ({ folded, covered, typing, panel, viewing, floating, aside, general, state }: Model) =>
  folded.value ||
  covered.value !== BAR_HEIGHT ||
  typing.value ||
  panel.value ||
  viewing.value ||
  floating.value ||
  aside.value.length > 0 ||
  general.value.images?.length ||
  hasNews(state.value);

const hasNews = ({
  viewport,
  width,
  readyElsewhere,
  phase,
  summary,
  restorable,
  draftError,
  linkDown,
  notReloaded,
  broken,
  guide,
  comments,
}: State) =>
  phase !== 'reviewing' ||
  viewport !== 'full' ||
  width ||
  summary ||
  readyElsewhere ||
  restorable > 0 ||
  draftError ||
  linkDown ||
  notReloaded ||
  broken ||
  guide ||
  comments.some(({ pin, reply, after, afterComing }) => pin || reply || after || afterComing);
