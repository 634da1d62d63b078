import type { Handle, Replay, StepRequest } from '../protocol';

/** Runs one of the functions that bar/replay.go lists. */
export type ReplayHandler = (name: keyof Replay, params: unknown) => Promise<unknown>;

/** The operations that a document needs DevTools for, which the supervisor provides. Every frame has its own Driver. */
export interface Driver {
  /**
   * Calls one of the services in browser/services.go, passing `node` if the service takes nodes. `closedRoot` returns a
   * host's closed shadow root, if any. `topLayer` returns the document's top layer, bottom first, including elements in
   * shadow roots. `component` returns the name of the framework component around an element. `sheetText` returns the
   * text of a style sheet that scripts may not read. `fieldText` returns the text nodes that display an input's text.
   * `forceStates` forces a state such as `:hover` on nodes. `windowScale` returns how much the browser has scaled the
   * page down to fit its window.
   */
  ask(service: string, params?: unknown, node?: Node | Node[]): Promise<{ value: unknown; nodes: Node[] }>;
  /**
   * Loads and runs a lazy script, and returns its exports. `shared` maps the packages that its bundle omits to their
   * exports.
   */
  load<Exports>(script: string, shared?: Record<string, unknown>): Promise<Exports>;
  /** Returns a handle by which the supervisor can refer to a node. Only the most recent handles stay valid. */
  hold(node: Node): Handle;

  /**
   * Reports a step that the reviewer took. It waits for no response, because a page dialog would block that. Top frame
   * only.
   */
  recordStep(step: StepRequest): void;
  /** Top frame only. */
  onReplay(handler: ReplayHandler): void;

  /** Sends messages between a frame and its parent, in order, even across sites. The page cannot observe them. */
  toParent(message: unknown): void;
  toChild(frame: string, message: unknown): void;
  onParent(listener: (message: unknown) => void): void;
  /** `owner` is the child's frame element. A parent learns of a child only when the child sends a message. */
  onChild(listener: (message: unknown, frame: string, owner: Element) => void): void;
}
