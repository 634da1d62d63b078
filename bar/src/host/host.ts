/** What the UI is mounted in: a layer above the page, which the page's CSS and listeners cannot reach. */
export interface Host {
  /**
   * The UI's container. It covers the viewport, lets pointer events through, and is in a closed shadow root. Clicking a
   * control with the attribute `data-keeps-page-focus` leaves the focus in the page.
   */
  readonly layer: HTMLElement;
  /** The layer's parent. Move and scale this element instead of the layer. */
  readonly stage: HTMLElement;
  readonly root: ShadowRoot;
  /** Adds a style sheet to the root. */
  style(css: string): void;
  /** Whether a node of the page's tree, or an event's target, is the bar. */
  owns(target: EventTarget | null): boolean;

  /**
   * Adds an event handler for the UI. Ordinary listeners do not work, because the bar's events are stopped at the
   * window to hide them from the page. Handlers get only trusted events, which bubble from the target until a handler
   * returns true. `enter` and `leave` do not bubble, and follow both the pointer and the keyboard focus.
   */
  on<K extends keyof BarEvents>(element: Element, type: K, handler: (event: BarEvents[K]) => unknown): void;
  /** Focuses one of the UI's controls without triggering the page's focus traps. */
  focus(element: HTMLElement): void;
  textBox(options: TextBoxOptions): TextBox;
  /** Returns a function that says whether `element` has been visible and uncovered long enough to accept a click. */
  watchVisibility(element: Element): () => boolean;
  /** While true, clicks in the page are picks for the bar, so they must not close the page's dialogs and menus. */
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
  /** Called for trusted key presses that are not part of an IME composition. */
  onKeydown(event: KeyboardEvent): void;
  onFocusChange?(focused: boolean): void;
  onCaretChange?(caret: Caret): void;
  /** Called when an IME composition starts or ends. */
  onComposingChange?(composing: boolean): void;
  /** Files pasted or dropped. */
  onFiles?(files: File[]): void;
}

/** A text area whose events and content the page cannot access. It keeps its text and focus when the bar moves. */
export interface TextBox {
  /** Add this element to the layer once and size it with CSS. Hide it instead of removing it. */
  readonly element: HTMLElement;
  /** Its accessible name. */
  label: string;
  value: string;
  disabled: boolean;
  readonly focused: boolean;
  /** The height in px that would show all its text. */
  readonly contentHeight: number;
  /** Without `caret`, the caret stays where it was. */
  focus(caret?: Caret): void;
}
