// How components access the bar and receive its events.
import type { Signal } from '@preact/signals';
import { createContext, type RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BarEvents, TextBox } from '../../host/host';
import type { Bar } from '../bar';
import type { Changes } from './control/changes';
import type { Choices } from './control/choices';
import type { FurtherElements } from './control/further-elements';
import type { GuideControl } from './control/guide';
import type { Pictures } from './control/pictures';
import type { Pins } from './control/pins';
import type { Threads } from './control/threads';
import type { ToolControl } from './control/tools';
import type { UndoStack } from './control/undo';
import type { Widen } from './control/widen';
import type { WidthField } from './control/width-field';

export interface OverlayBar extends Bar {
  changes: Changes;
  choices: Choices;
  further: FurtherElements;
  guide: GuideControl;
  pins: Pins;
  pictures: Pictures;
  threads: Threads;
  tools: ToolControl;
  undo: UndoStack;
  widen: Widen;
  /** The one text box that moves to whichever thread is being replied to. */
  replyEditor(): TextBox;
  widthField(): WidthField;
}

export const BarContext = createContext<OverlayBar>(null as never);

export const useBar = () => useContext(BarContext);

export type Handlers = { [K in keyof BarEvents]?: (event: BarEvents[K]) => unknown };

/** The element that took the latest single click. */
let firstClicked: Element | undefined;

/**
 * Whether `event` is the second click of a double click, on an element that the first click moved under the pointer.
 */
function isStrayClick(element: Element, { type, detail }: UIEvent): boolean {
  if (type !== 'click') return false;
  if (detail <= 1) firstClicked = element;
  return element !== firstClicked;
}

/**
 * Returns a ref whose element's events go to `handlers`, as `Host.on` describes. Use it instead of props such as
 * `onClick`, which never fire: the shield stops every event at the window. Pass the same event types at each render.
 */
export function useEvents<E extends HTMLElement>(handlers: Handlers): RefObject<E | null> {
  const { host } = useBar();
  const ref = useRef<E>(null);
  const latest = useRef(handlers);
  latest.current = handlers;
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    for (const type of Object.keys(latest.current) as (keyof BarEvents)[]) {
      host.on(
        element,
        type,
        (event) => isStrayClick(element, event as UIEvent) || latest.current[type]?.(event as never),
      );
    }
  }, [host]);
  return ref;
}

/** Handlers that set `target` to `id` while their element is hovered or focused. */
export const trackHover = (target: Signal<string | null>, id: string): Handlers => ({
  enter() {
    target.value = id;
  },
  leave() {
    if (target.peek() === id) target.value = null;
  },
});

/**
 * Re-renders the component on each window event of this type, while `enabled`. The listener is never removed, so use
 * this only in components that stay mounted.
 */
export function useRenderOn(type: 'resize' | 'scroll', enabled: boolean): void {
  const { intercept } = useBar();
  const [, setLastEvent] = useState<Event>();
  const isEnabled = useRef(enabled);
  isEnabled.current = enabled;
  useLayoutEffect(() => intercept([type], (event) => isEnabled.current && setLastEvent(event)), [intercept, type]);
}
