// Picks elements in the page and tracks pinned elements, across frames and shadow roots.
import { routeOf } from '../anchor/route';
import type { Driver } from '../driver/driver';
import { intercept } from '../intercept';
import { BAR_HEIGHT, type Pin } from '../protocol';
import { intersect } from './dom/box';
import type { Report } from './frames/messages';
import type { Picker } from './picker/picker';
import { isNavigationKey } from './shortcuts';
import { LazyPicker } from './startup/lazy-picker';
import type { Bounds, Owns, Pick, PinLocation, Surface, SurfaceEvents } from './surface';

declare const navigation: EventTarget;

/** Creates the top document's Surface. Call this when the script starts, so that it gets input before the page does. */
export function createSurface(driver: Driver, events: SurfaceEvents, owns: Owns): Surface {
  let inset = BAR_HEIGHT;
  let pins: ReadonlyMap<string, Pin> = new Map();
  let route = routeOf(location.href);
  /** The pins on the current route, and the locations that the picker last reported for them. */
  let onRoute = new Map<string, Pin>();
  let reported = new Map<string, PinLocation>();

  const belowBar = <T extends Bounds>(bounds: T): T => ({
    ...bounds,
    visible: intersect(bounds.visible, { x: 0, y: inset, width: innerWidth, height: innerHeight }),
  });

  function publish() {
    const all = new Map<string, PinLocation>();
    for (const id of pins.keys()) {
      const one = onRoute.has(id) ? (reported.get(id) ?? { status: 'pending' }) : ({ status: 'elsewhere' } as const);
      all.set(id, one.status === 'found' ? belowBar(one) : one);
    }
    events.moved(all);
  }

  function retrack() {
    onRoute = new Map([...pins].filter(([, pin]) => routeOf(pin.url) === route));
    for (const id of reported.keys()) if (!onRoute.has(id)) reported.delete(id);
    const track = (loaded: Picker) => loaded.trackPins(onRoute);
    if (onRoute.size > 0) void picker.use(track);
    else picker.useIfFetched(track);
    // Publish asynchronously, because `track` may have been called from a listener that is rendering.
    queueMicrotask(publish);
  }

  async function pick(job: (loaded: Picker) => Promise<Pick | null>) {
    const picked = await picker.use(job);
    return picked && belowBar(picked);
  }

  const picker = new LazyPicker(driver, owns, (report: Report) => {
    if (report.type === 'aim') events.aim(report.aim && belowBar(report.aim));
    else if (report.type === 'pick') void picker.use((loaded) => events.pick(belowBar(loaded.toPick(report.picked))));
    else if (report.type === 'command') events.command(report.command);
    else if (report.type === 'key') picker.navigate(report.key);
    else if (report.type === 'step') driver.recordStep(report.step);
    else if (report.type === 'moved') {
      reported = new Map(report.locations);
      publish();
    }
  });

  driver.onReplay((name, params) => picker.use((loaded) => loaded.call(name, params, inset)));
  // Load the recorder before the first input, which may navigate away before the script could be fetched.
  intercept(['load'], () => picker.record(() => {}));

  function onNavigation() {
    const before = route;
    route = routeOf(location.href);
    if (route === before) return;
    picker.useIfFetched(({ tracker }) => tracker.navigated());
    if (pins.size > 0) retrack();
  }
  navigation.addEventListener('currententrychange', onNavigation);
  // A sandboxed page gets no Navigation API events.
  intercept(['popstate'], onNavigation);

  return {
    setSelecting: (on) => picker.handleOrder({ type: 'select', on, at: Date.now() }),
    handleKey: (event) => isNavigationKey(event) && picker.navigate(event.key),
    pickSelection: () => pick((loaded) => loaded.pickSelection()),
    track(next) {
      const same = JSON.stringify([...next]) === JSON.stringify([...pins]);
      pins = new Map(next);
      if (!same) retrack();
    },
    repick: (id) => pick((loaded) => loaded.repick(id, pins.get(id)?.quote)),
    ancestors: async (id) => picker.use((loaded) => loaded.answer({ about: 'ancestors', id })),
    pickAncestor: (id, index) => pick((loaded) => loaded.pickAncestor(id, index)),
    isCovered: async (id) => (await picker.use((loaded) => loaded.answer({ about: 'cover', id }))) === true,
    difference: async (id) => picker.use((loaded) => loaded.answer({ about: 'difference', id, body: pins.get(id) })),
    preview: (id, name, params) =>
      picker.use((loaded) => loaded.answer({ about: 'preview', id, body: { name, params } })) as Promise<never>,
    reveal: (id) => picker.handleOrder({ type: 'reveal', id }),
    breakpoints: async () => picker.use((loaded) => loaded.breakpoints()),
    windowScale: async () => Number((await driver.ask('windowScale')).value) || 1,
    setInset(pixels) {
      if (pixels === inset) return;
      inset = pixels;
      if (pins.size > 0) queueMicrotask(publish);
    },
  };
}
