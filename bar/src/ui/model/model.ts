import { computed, signal } from '@preact/signals-core';
import type { Caret } from '../../host/host';
import type { Aim, Bounds, PinLocation } from '../../page/surface';
import { BAR_HEIGHT, type Note, type State } from '../../protocol';
import { countWritten, newNote, textOf } from './note';
import { isUnsent } from './review';

export type PanelName = 'list' | 'listener' | 'menu' | 'summary' | 'problems' | 'shortcuts' | 'confirm';

/** The two places to write: the strip's box, and the one that floats beside an element. */
export type Slot = 'general' | 'floating';

/** A message at the foot of the window. */
export interface Notice {
  text: string;
  warning?: boolean;
}

/** The reviewer's progress through Changes. It is stored in the tab's draft, so it survives a navigation. */
export interface Pass {
  reviewId: string;
  round: number;
  /** The slides' ids, in the order that they had when Changes was opened. */
  order: string[];
  /** For each slide's id, the version that the reviewer has seen. */
  seen: Record<string, string>;
  /** The id of the slide from which the reviewer went to the page. */
  place?: string;
}

/** What the bar shows until the session has sent its state. */
export const EMPTY_STATE: State = {
  reviewId: '',
  round: 1,
  phase: 'reviewing',
  message: null,
  summary: null,
  agent: '',
  label: { folder: '', branch: '', name: '', hue: 240 },
  comments: [],
  delivered: false,
  stopWaitingAt: null,
  restorable: 0,
  otherNotes: 0,
  problems: [],
  viewport: 'full',
  keepLogin: false,
};

/** All that the bar shows, as signals. Controls change them, and views draw them. */
export type Model = ReturnType<typeof createModel>;

export function createModel() {
  const state = signal(EMPTY_STATE);
  const general = signal(newNote());
  const floating = signal<Note | null>(null);
  const aside = signal<Note[]>([]);
  const openNotes = computed(() => (floating.value ? [general.value, floating.value] : [general.value]));
  const unsavedText = computed(() => [...openNotes.value, ...aside.value].map(textOf).filter(Boolean).join('\n\n'));
  const copiedText = signal('');
  const unsentCount = computed(() => state.value.comments.filter(isUnsent).length);
  const submitCount = computed(() => unsentCount.value + countWritten(state.value, openNotes.value));

  return {
    state,
    phase: computed(() => state.value.phase),
    /** The session has stopped answering. */
    lost: signal(false),

    general,
    floating,
    /** Text that was in the floating box when it closed. */
    aside,
    /** What is in the boxes now. */
    openNotes,
    /** The words of every box and draft. */
    unsavedText,
    /** What was last put on the clipboard. */
    copiedText,
    copyLabel: computed(() => (copiedText.value === unsavedText.value ? 'Copied' : 'Copy text')),
    /** The box that has the focus. */
    typing: signal<Slot | null>(null),
    /** Where the caret is in the box that last had the focus. */
    caret: signal<Caret>([0, 0]),
    /** An IME composition is in progress. */
    composing: signal(false),
    /** The previous document's draft has been requested, and is not restored yet. */
    restoring: signal(false),
    /**
     * The previous document unloaded while the reviewer was typing. Until its draft arrives, keystrokes go to the
     * general box.
     */
    resuming: signal(false),
    /** How many times Backspace was pressed while resuming, when there was no text to erase yet. */
    earlyBackspaces: signal(0),

    unsentCount,
    /** How many comments a Submit in this tab would send. */
    submitCount,
    /** How many comments an approval would discard. */
    discardCount: computed(
      () =>
        submitCount.value + countWritten(state.value, aside.value) + state.value.otherNotes + state.value.restorable,
    ),

    selecting: signal(false),
    aim: signal<Aim | null>(null),
    /** Where the floating note's element was last seen. */
    picked: signal<Bounds | null>(null),
    /** How many screenshots are in progress. The bar hides its overlays during them. */
    capturing: signal(0),
    /** Where each tracked element is, by comment id or by the floating note's key. */
    locations: signal<ReadonlyMap<string, PinLocation>>(new Map()),
    /** The comment whose marker has the pointer or the focus. */
    hovered: signal<string | null>(null),
    /** The comment whose element is outlined for the list. */
    highlighted: signal<string | null>(null),
    /** The comment to scroll to once its element is found, perhaps by the next document. */
    scrollTarget: signal<string | null>(null),

    folded: signal(false),
    // The overlay keeps the next three up to date.
    /** The bar's width, in its own pixels. */
    width: signal(globalThis.innerWidth),
    /** How much of the screen the bar takes, in its own pixels. */
    barHeight: signal(BAR_HEIGHT),
    /** The bar's height in the page's pixels, which are smaller if an emulated device has scaled the page down. */
    covered: signal(BAR_HEIGHT),

    panel: signal<PanelName | null>(null),
    /** What the viewer shows: a comment's thread, a pasted picture, or the side effects. */
    viewing: signal<{ comment: string; option?: string } | { picture: string } | { elsewhere: true } | null>(null),
    pass: signal<Pass | undefined>(undefined),
    notice: signal<Notice | null>(null),
    /** Set this to a new object to request the focus once. */
    focusRequest: signal<{ on: Slot | 'strip'; caret?: Caret } | null>(null),
  };
}
