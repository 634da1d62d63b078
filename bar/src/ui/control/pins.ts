import { intercept } from '../../intercept';
import type { Pick, PinLocation, Surface } from '../../page/surface';
import type { Comment, Note, Pin } from '../../protocol';
import type { Core } from '../bar';
import { inSight, viewport } from '../geometry';
import type { Notes } from './notes';

/** Ties notes and comments to the page's elements. */
export interface Pins {
  select(on: boolean): void;
  pick(pick: Pick): void;
  /** Comments on the words selected in the page. False if there are none. */
  pickSelection(): Promise<boolean>;
  moved(places: ReadonlyMap<string, PinLocation>): void;
  /** Goes to a comment's page and element. */
  visit(comment: Comment): void;
  /** Opens the floating box for a pin made earlier, and goes to its element. */
  write(about: Partial<Note>): void;
}

export function createPins({ store, host, session }: Core, surface: Surface, notes: Notes): Pins {
  let tracked = new Map<string, Pin>();
  let trackedReview = '';
  /** The floating note whose element has been picked in this document. Any other is picked again on sight. */
  let current = '';

  function glance() {
    if (store.now.selecting && !document.hidden) session.request('captureBeforeHover', {}).catch(() => {});
  }

  function gather(key: string, { element, box, visible }: Pick) {
    current = key;
    store.set({ picked: { box, visible } });
    if (!visible) return;
    store.set({ gathering: store.now.gathering + 1 });
    session
      .request('capturePick', { key, element, box: visible, viewport: viewport() })
      .catch(() => {}) // The comment is kept without its pictures.
      .finally(() => store.set({ gathering: store.now.gathering - 1 }));
  }

  function pick(picked: Pick) {
    if (store.now.state.phase === 'approved') return;
    store.set({ panel: null, aim: null });
    gather(notes.open({ pin: picked.pin }).key, picked);
  }

  async function pickSelection() {
    const words = await surface.pickSelection();
    if (words) pick(words);
    return words !== null;
  }

  async function pickAgain(key: string) {
    current = key;
    const picked = await surface.repick(key);
    if (!picked || store.now.floating?.key !== key) return;
    notes.change(key, { pin: picked.pin });
    gather(key, picked);
  }

  function followFloating() {
    const { floating, places } = store.now;
    const where = floating ? places.get(floating.key) : undefined;
    if (!floating || where?.status !== 'found') return;
    store.set({ picked: where });
    if (current !== floating.key && !floating.edits && inSight(where)) void pickAgain(floating.key);
  }

  function seek() {
    const { seeking, places } = store.now;
    if (!seeking || places.get(seeking)?.status !== 'found') return;
    surface.reveal(seeking);
    store.set({ seeking: null, spotlit: seeking });
  }

  function go(url: string) {
    if (/^https?:/.test(url) && url !== location.href) {
      // After the store has told its watchers, so that the draft leaves before the document does.
      queueMicrotask(() => location.assign(url));
    }
  }

  store.watch(['state', 'floating'], ({ state, floating }) => {
    if (trackedReview !== state.reviewId) tracked = new Map();
    trackedReview = state.reviewId;
    // A comment's pin never changes, though every state brings a new copy of it.
    const pins = new Map<string, Pin>();
    for (const { id, pin } of state.comments) if (pin) pins.set(id, tracked.get(id) ?? pin);
    if (floating?.pin) pins.set(floating.key, floating.pin);
    if (!floating) current = '';
    if (pins.size === tracked.size && [...pins].every(([id, pin]) => tracked.get(id) === pin)) return;
    tracked = pins;
    surface.track(pins);
  });
  store.watch(['places'], followFloating);
  store.watch(['places', 'seeking'], seek);
  store.watch(['state', 'selecting'], ({ state, selecting }) => {
    if (selecting && state.phase === 'approved') store.set({ selecting: false });
  });
  store.watch(['selecting'], ({ selecting }) => {
    host.setSelecting(selecting);
    surface.setSelecting(selecting);
    if (!selecting) store.set({ aim: null });
  });
  // A new phase may bring new code, with no reload.
  let glancedIn = '';
  store.watch(['state', 'selecting'], ({ state, selecting }) => {
    const now = selecting ? state.phase : '';
    if (now !== glancedIn) glance();
    glancedIn = now;
  });
  intercept(['scrollend', 'load'], glance);

  return {
    pick,
    pickSelection,
    select(selecting) {
      if (selecting && !store.now.selecting) void pickSelection();
      store.set({ selecting });
    },
    moved: (places) => store.set({ places: new Map(places) }),
    visit({ id, pin, page, afterDue }) {
      // The list would stand in the way of a phone's whole page, or of the photograph.
      if (afterDue || innerWidth <= 640) store.set({ panel: null });
      const status = store.now.places.get(id)?.status;
      store.set({ seeking: pin && status !== 'gone' ? id : null, viewing: null });
      if (!pin || status === 'elsewhere') go(pin?.url ?? page);
    },
    write(about) {
      const { key, pin } = notes.open(about);
      const status = store.now.places.get(about.reopens ?? about.edits ?? '')?.status;
      store.set({ seeking: pin && status !== 'gone' ? key : null });
      if (about.edits) return;
      store.set({ panel: null });
      if (pin && status === 'elsewhere') go(pin.url);
    },
  };
}
