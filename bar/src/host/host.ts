/** What the UI is mounted in: a layer above the page, which the page's CSS and listeners cannot reach. */
export interface Host {
  /**
   * Where the UI goes: it covers the viewport, lets the pointer through, and sits in a closed shadow root. A click on a
   * control with the attribute `data-keeps-page-focus` takes no focus from the page.
   */
  readonly layer: HTMLElement;
  /** What holds the layer, and is to be moved and scaled in its place. */
  readonly stage: HTMLElement;
  readonly root: ShadowRoot;
  /** Adds a style sheet to the root. */
  style(css: string): void;
  /** Whether a node of the page's tree, or an event's target, is the bar. */
  owns(target: EventTarget | null): boolean;

  /**
   * Events aimed at the bar are stopped before the page hears them, and so before ordinary listeners do. This is how
   * the UI hears them: trusted ones only, bubbling from the element hit until a handler returns true. `enter` and
   * `leave` do not bubble, and follow both the pointer and the keyboard's focus.
   */
  on<K extends keyof BarEvents>(element: Element, type: K, handler: (event: BarEvents[K]) => unknown): void;
  /** Focuses one of the UI's controls in a way that no focus trap of the page notices. */
  focus(element: HTMLElement): void;
  textBox(options: TextBoxOptions): TextBox;
  /** The function returned says whether `element` has been visible and uncovered for long enough to act on. */
  watchVisibility(element: Element): () => boolean;
  /** While true, picks and clicks in the page are the bar's, so the page's dialogs and menus must outlast them. */
  setSelecting(selecting: boolean): void;
}

export interface BarEvents {
  click: MouseEvent;
  pointerdown: PointerEvent;
  keydown: KeyboardEvent;
  drop: DragEvent;
  enter: Event;
  leave: Event;
}

/** A selection's start and end, counted back from the end of the text, so that typing does not change them. */
export type Caret = [start: number, end: number];

export interface TextBoxOptions {
  /** Its accessible name. */
  label: string;
  placeholder: string;
  /** Styles `textarea`, which fills the box and may be in a document of its own. */
  css: string;
  onInput(): void;
  /** Trusted keys that are not part of an IME composition. */
  onKeydown(event: KeyboardEvent): void;
  onFocusChange?(focused: boolean): void;
  onCaretChange?(caret: Caret): void;
  /** Whether an input method is part-way through a word. */
  onComposingChange?(composing: boolean): void;
  /** Files pasted or dropped. */
  onFiles?(files: File[]): void;
}

/** A text area that the page can neither hear nor edit. It keeps its text and focus when the bar has to move. */
export interface TextBox {
  /** Put it in the layer once and size it with CSS; hide it rather than remove it. */
  readonly element: HTMLElement;
  /** Its accessible name. */
  label: string;
  value: string;
  disabled: boolean;
  readonly focused: boolean;
  /** The height in px that would show all its text. */
  readonly contentHeight: number;
  /** With no `caret`, it stays where it was. */
  focus(caret?: Caret): void;
}
