// The bar's contract with its session. The messages are defined in Go, in bar/requests.go and bar/state.go.
import type { Comment, Comparison, Overview, Requests } from './messages';

export * from './messages';

export const BAR_HEIGHT = 44;
/** In a narrow bar the status is a second row. */
export const STATUS_HEIGHT = 32;
/** Up to this width the bar is laid out for a phone. */
export const PHONE_WIDTH = 640;

/** How a pin's element differs from the appearance stored in the pin. */
export type Difference = Pick<Comparison, 'changes' | 'moved' | 'appearance' | 'met' | 'unmet'>;

/** The session as one tab should show it. */
export interface State extends Overview {
  comments: Comment[];
}

/** The bar's connection to its session. */
export interface Session {
  /** Rejects with an Error whose message can be shown to the reviewer. */
  request<K extends keyof Requests>(type: K, params: Requests[K]['params']): Promise<Requests[K]['result']>;
  onState(listener: (state: State) => void): void;
  /** Calls `listener` with true when a request times out, and with false when the session responds again. */
  onLost(listener: (lost: boolean) => void): void;
}
