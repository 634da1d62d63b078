import type { Box, Difference, Handle, Pin } from '../protocol';

/** Whether a node, or an event's target, belongs to the bar and not to the page. */
export type Owns = (target: EventTarget | null) => boolean;

/** The position and visible part of something, in CSS pixels from the top left of the top viewport. */
export interface Bounds {
  box: Box;
  /** The part of `box` that is not clipped by scrollers, frames or the viewport, or covered by the bar. */
  visible: Box | null;
  /**
   * The largest size that can be visible at once. Set only if the scroller or frame is too small to show the whole box.
   */
  room?: { width: number; height: number };
}

/** What a click would pick. */
export interface Aim extends Bounds {
  tag: string;
  /** The framework's component around it, once that is known. */
  component?: string;
  /** An area being dragged, not an element. */
  region?: boolean;
}

/** An ancestor of a pinned element. */
export interface Ancestor extends Aim {
  /** Its tag with its id or first class, such as `div#row`. */
  name: string;
}

/** For a quote or a region, the bounds are those of the text or area, and `element` is the element around it. */
export interface Pick extends Bounds {
  pin: Pin;
  element: Handle;
  /** Shift was held, so the pick adds this element to the note being written, or removes it. */
  further?: boolean;
  /** The main things inside a region. */
  inside?: Pick[];
}

/**
 * `pending`: not searched for yet. `elsewhere`: the pin belongs to another page or route. `gone`: there is no certain
 * match on this page. `covered`: a dialog or similar element is over the position of the marker.
 */
export type PinLocation = (({ status: 'found' } & Bounds) | { status: 'pending' | 'elsewhere' | 'gone' }) & {
  covered?: boolean;
};

/** The element is gone, or the page has taken it out of the layout. */
export const isMissing = (location?: PinLocation) =>
  location?.status === 'found' ? location.box.width + location.box.height === 0 : location?.status === 'gone';

/** A text and styles to show on a pinned element, in place of its own. */
export interface Preview {
  text?: string;
  /** The words that `text` replaces, if not all of the element's. */
  quote?: string;
  /** Values by CSS property. */
  styles: Record<string, string>;
}

/** An element's styles without hover or focus, and the data needed to resolve relative values on that element. */
export interface ElementStyles {
  /** Computed values of the adjustable properties that apply to it. */
  values: Record<string, string>;
  /** Font sizes in px. */
  fontSizes: { own: number; parent: number; root: number };
  /** The values of the CSS variables that apply to the element, by name. */
  variables: Record<string, string>;
  colorScheme: string;
}

/** What the comment box's tools can ask about a pinned element. Each call ends the preview that came before it. */
export interface PreviewCalls {
  /** All of the element's text, with secrets masked. Absent for a secret field, or if the text is too long to edit. */
  words: { params: null; result: { words?: string } };
  styles: { params: null; result: ElementStyles };
  /** Returns the element's bounds with the preview applied. `complete` is false if the page blocks part of it. */
  show: { params: Preview; result: Bounds & { complete: boolean } };
  end: { params: null; result: null };
}

/** A trusted key press in any frame of the page that the bar handles: Escape in Select, or an Alt+Shift shortcut. */
export type Command = 'escape' | 'toggleSelect' | 'focusBar';

export interface SurfaceEvents {
  aim(aim: Aim | null): void;
  pick(pick: Pick): void;
  /** A tracked pin moved, appeared or disappeared. The map has every tracked id. */
  moved(locations: ReadonlyMap<string, PinLocation>): void;
  command(command: Command): void;
}

/** Picks and tracks elements in every frame and shadow root of the page. It draws nothing. */
export interface Surface {
  /**
   * In Select the page gets no pointer or key events, but it still scrolls. A click or Enter picks an element, a drag
   * picks an area, and the arrow keys move the aim. Menus that were opened by hover stay open until Select ends.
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
  /** The ancestors of a tracked pin's element, innermost first, up to the top document's body. Null if not found. */
  ancestors(id: string): Promise<Ancestor[] | null>;
  /** Picks the element at this index of `ancestors`. Null if there is none. */
  pickAncestor(id: string, index: number): Promise<Pick | null>;
  /** Whether another page element, such as a header or a dialog, covers a tracked pin's element. */
  isCovered(id: string): Promise<boolean>;
  /** How a tracked pin's element differs from when it was picked. Null unless it is found. */
  difference(id: string): Promise<Difference | null>;
  /** Reads or previews a tracked pin's element. Null if not found. A pick ends the preview before reading the page. */
  preview<K extends keyof PreviewCalls>(
    id: string,
    name: K,
    params: PreviewCalls[K]['params'],
  ): Promise<PreviewCalls[K]['result'] | null>;
  /** Scrolls a tracked pin into sight. */
  reveal(id: string): void;
  /** The widths at which the page's media queries most often change its layout, narrowest first. */
  breakpoints(): Promise<number[]>;
  /** How much the browser has scaled the page down to fit its window: 1 if it has not. */
  windowScale(): Promise<number>;
  /** How much of the viewport's top the bar covers. */
  setInset(pixels: number): void;
}
