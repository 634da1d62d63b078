import type { Handle, Replay, StepRequest } from '../protocol';

/** Runs one of the functions that bar/replay.go lists. */
export type ReplayHandler = (name: keyof Replay, params: unknown) => Promise<unknown>;

/** What only the program that drives the browser can do for a document. Every frame has its own. */
export interface Driver {
  /**
   * Calls one of the services in browser/services.go, on `node` or nodes if it takes any. `closedRoot` answers with a host's
   * closed shadow root, if it has one; `topLayer` with the document's top layer, bottom first, shadow roots included;
   * `component` with the name of the framework's component around an element; `sheetText` with a style sheet that
   * scripts may not read; `fieldText` with the text nodes that draw an input's words. `forceStates` holds nodes in a state such as `:hover`.
   */
  ask(service: string, params?: unknown, node?: Node | Node[]): Promise<{ value: unknown; nodes: Node[] }>;
  /** Runs a lazy script, and gives its exports. `shared` has the packages that its bundle leaves out, by name. */
  load<Exports>(script: string, shared?: Record<string, unknown>): Promise<Exports>;
  /** Lets the supervisor reach a node. Only the latest few are held. */
  hold(node: Node): Handle;

  /** Reports what the reviewer did. It awaits no answer, which a dialog of the page's would hold up. Top frame only. */
  recordStep(step: StepRequest): void;
  /** Top frame only. */
  onReplay(handler: ReplayHandler): void;

  /** Messages between a frame and its parent, across sites too, which the page cannot hear. They keep their order. */
  toParent(message: unknown): void;
  toChild(frame: string, message: unknown): void;
  onParent(listener: (message: unknown) => void): void;
  /** `owner` is the child's frame element. A parent learns of a child only when the child speaks. */
  onChild(listener: (message: unknown, frame: string, owner: Element) => void): void;
}
