import { load, store, type Target } from '../anchor/anchor';
import { routeOf } from '../anchor/route';
import type { Driver } from '../driver/driver';
import { intercept } from '../intercept';
import { BAR_HEIGHT, type Box, type Pin } from '../protocol';
import { intersect } from './dom/box';
import type { Find, Report } from './frames/messages';
import { isSteeringKey } from './shortcuts';
import { LazyPicker } from './startup/lazy-picker';
import type { Owns, Pick, PinLocation, Place, Surface, SurfaceEvents } from './surface';

declare const navigation: EventTarget;

/** The top document's surface. Call it while the script first runs, so that it hears input before the page does. */
export function createSurface(driver: Driver, events: SurfaceEvents, owns: Owns): Surface {
  let inset = BAR_HEIGHT;
  let pins: ReadonlyMap<string, Pin> = new Map();
  let route = routeOf(location.href);
  /** The ids of the pins that belong to this route, and what was last heard of them. */
  let here = new Set<string>();
  let heard = new Map<string, PinLocation>();

  const belowBar = <T extends Place>(place: T): T => ({
    ...place,
    visible: intersect(place.visible, { x: 0, y: inset, width: innerWidth, height: innerHeight }),
  });

  function publish() {
    const all = new Map<string, PinLocation>();
    for (const id of pins.keys()) {
      const one = here.has(id) ? (heard.get(id) ?? { status: 'pending' }) : ({ status: 'elsewhere' } as const);
      all.set(id, one.status === 'found' ? belowBar(one) : one);
    }
    events.moved(all);
  }

  function retrack() {
    const targets = [...pins].flatMap(([id, pin]): [string, Target][] =>
      routeOf(pin.url) === route ? [[id, load(pin)]] : [],
    );
    here = new Set(targets.map(([id]) => id));
    for (const id of heard.keys()) if (!here.has(id)) heard.delete(id);
    picker.obey({ type: 'track', targets });
    // Later, because a listener that draws may well be what called `track`.
    queueMicrotask(publish);
  }

  function pickOf(find: Find): Pick {
    const { box, visible, tag, text, quote, part, element } = belowBar(find);
    const pin: Pin = {
      url: location.href,
      ...store(find),
      tag,
      text,
      box: inDocument(find.whole),
      viewport: { width: innerWidth, height: innerHeight },
      ...(quote && { quote }),
      ...(part && 'area' in part && { region: inDocument(box) }),
    };
    return { box, visible, pin, element };
  }

  const picker = new LazyPicker(driver, owns, (report: Report) => {
    if (report.type === 'aim') events.aim(report.aim && belowBar(report.aim));
    else if (report.type === 'pick') events.pick(pickOf(report.find));
    else if (report.type === 'command') events.command(report.command);
    else if (report.type === 'key') picker.steer(report.key);
    else if (report.type === 'moved') {
      heard = new Map(report.whereabouts);
      publish();
    }
  });

  function onNavigation() {
    const before = route;
    route = routeOf(location.href);
    if (route === before) return;
    picker.arrive();
    if (pins.size > 0) retrack();
  }
  navigation.addEventListener('currententrychange', onNavigation);
  // A sandboxed page has no such events.
  intercept(['popstate'], onNavigation);

  return {
    setSelecting: (on) => picker.obey({ type: 'select', on }),
    handleKey: (event) => isSteeringKey(event) && picker.steer(event.key),
    async pickSelection() {
      const find = await picker.answer({ about: 'selection' });
      return find && pickOf(find);
    },
    track(next) {
      const same = JSON.stringify([...next]) === JSON.stringify([...pins]);
      pins = new Map(next);
      if (!same) retrack();
    },
    async repick(id) {
      const find = await picker.answer({ about: 'pin', id });
      return find && pickOf({ ...find, quote: find.part && pins.get(id)?.quote });
    },
    isCovered: async (id) => (await picker.answer({ about: 'cover', id })) === true,
    reveal: (id) => picker.obey({ type: 'reveal', id }),
    setInset(pixels) {
      if (pixels === inset) return;
      inset = pixels;
      if (pins.size > 0) queueMicrotask(publish);
    },
  };
}

const inDocument = ({ x, y, width, height }: Box): Box => ({
  x: Math.round(x + scrollX),
  y: Math.round(y + scrollY),
  width: Math.round(width),
  height: Math.round(height),
});
