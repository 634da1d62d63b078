import type { Host } from '../host/host';
import type { Surface, SurfaceEvents } from '../page/surface';
import { BAR_HEIGHT, type Session } from '../protocol';
import type { Bar, Core } from './bar';
import { keepDrafts } from './control/drafts';
import { listenForKeys, obey } from './control/keys';
import { createNotes } from './control/notes';
import { photographFixes } from './control/photographer';
import { createPictures } from './control/pictures';
import { createPins } from './control/pins';
import { initialModel } from './model';
import { createStore } from './store';
import { drawBar } from './view/root';

export interface Parts {
  session: Session;
  host: Host;
  inset: { set(pixels: number): void };
  createSurface(events: SurfaceEvents): Surface;
}

/** Puts the bar on the page. Call it while the script first runs. */
export function mountBar({ session, host, inset, createSurface }: Parts): Bar {
  const store = createStore(initialModel());
  const warn = (reason: unknown) =>
    store.set({ notice: { text: reason instanceof Error ? reason.message : `${reason}`, warning: true } });
  const core: Core = { store, host, session, warn };

  const surface = createSurface({
    aim: (aim) => store.set({ aim }),
    pick: (pick) => pins.pick(pick),
    moved: (places) => pins.moved(places),
    command: (command) => obey(bar, command),
  });
  const notes = createNotes(core);
  const pins = createPins(core, surface, notes);
  const bar: Bar = { ...core, notes, pins, pictures: createPictures(session) };

  store.watch(['folded'], ({ folded }) => {
    const covered = folded ? 0 : BAR_HEIGHT;
    inset.set(covered);
    surface.setInset(covered);
  });
  session.onState((state) => store.set({ state }));
  session.onLost((lost) => store.set({ lost }));

  drawBar(bar);
  listenForKeys(bar, surface);
  photographFixes(core, surface);
  keepDrafts(core);
  return bar;
}
