import type { Box, Difference, Handle, Pin } from '../protocol';

/** Whether a node, or an event's target, belongs to the bar and not to the page. */
export type Owns = (target: EventTarget | null) => boolean;

/** Where something is, in CSS pixels from the top viewport's top left. */
export interface Place {
  box: Box;
  /** The part of `box` that scrollers, frames, the viewport and the bar leave in sight. */
  visible: Box | null;
  /** Set if its scroller or frame is too small to show all of it at once: the most that can be seen. */
  room?: { width: number; height: number };
}

/** What a click would pick. */
export interface Aim extends Place {
  tag: string;
  /** The framework's component around it, once that is known. */
  component?: string;
  /** An area being dragged, not an element. */
  region?: boolean;
}

/** For a quote or a region, the place is that of the words or the area, and `element` is what holds them. */
export interface Pick extends Place {
  pin: Pin;
  element: Handle;
  /** Shift was held: it is one more element for the note being written, or one less. */
  further?: boolean;
  /** The main things inside a region. */
  inside?: Pick[];
}

/**
 * `pending`: not looked for yet. `elsewhere`: the pin belongs to another page or route. `gone`: no sure match here.
 * `covered`: a dialog or the like lies where the element's marker would go.
 */
export type PinLocation = (({ status: 'found' } & Place) | { status: 'pending' | 'elsewhere' | 'gone' }) & {
  covered?: boolean;
};

/** The element is gone, or the page has taken it out of the layout. */
export const isMissing = (location?: PinLocation) =>
  location?.status === 'found' ? location.box.width + location.box.height === 0 : location?.status === 'gone';

/** A trusted key pressed in the page, in any frame, that is the bar's: Escape in Select, or an Alt+Shift shortcut. */
export type Command = 'escape' | 'toggleSelect' | 'focusBar';

export interface SurfaceEvents {
  aim(aim: Aim | null): void;
  pick(pick: Pick): void;
  /** Some tracked pin moved, appeared or went. The map has every tracked id. */
  moved(locations: ReadonlyMap<string, PinLocation>): void;
  command(command: Command): void;
}

/** The page as something to point at: every frame and shadow root of it. It draws nothing. */
export interface Surface {
  /**
   * In Select the page hears no pointer or key, but scrolls; a click or Enter picks, a drag picks an area, and arrow
   * keys move the aim. Whatever the pointer had opened stays open until Select ends.
   */
  setSelecting(selecting: boolean): void;
  /** Passes on a key pressed while the bar has the focus. True if it moved the aim or picked. */
  handleKey(event: KeyboardEvent): boolean;
  /** Picks the words selected in the page, in any frame. Null if there are none. */
  pickSelection(): Promise<Pick | null>;
  /** Replaces the set of pins to follow. It costs nothing while the page is still. */
  track(pins: ReadonlyMap<string, Pin>): void;
  /** Picks a tracked pin's element as it is now. Null unless it is found. */
  repick(id: string): Promise<Pick | null>;
  /** Whether something of the page's own, such as a header or a dialog, lies over a tracked pin's element. */
  isCovered(id: string): Promise<boolean>;
  /** How a tracked pin's element differs from when it was picked. Null unless it is found. */
  difference(id: string): Promise<Difference | null>;
  /** Scrolls a tracked pin into sight. */
  reveal(id: string): void;
  /** How much of the viewport's top the bar covers. */
  setInset(pixels: number): void;
}
