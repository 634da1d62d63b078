// The messages between a document and the frames in it.
import type { AnchorPath } from '../../anchor/stored';
import type { Box, Difference, Handle, StepRequest } from '../../protocol';
import type { Aim, Ancestor, Bounds, Command, PinLocation } from '../surface';

/** A pick that is being passed up to the top frame. Boxes are in the viewport of the document that holds it. */
export interface PickData extends Bounds, AnchorPath {
  tag: string;
  component?: string;
  text: string;
  secret?: boolean;
  /** The whole element's box. `box` may cover only a part of it. */
  whole: Box;
  quote?: string;
  appearance: unknown;
  element: Handle;
  further?: boolean;
  inside?: PickData[];
}

/** A message from a frame to its parent document. Coordinates are in the sender's viewport. */
export type Report =
  | { type: 'aim'; aim: Aim | null }
  | { type: 'pick'; picked: PickData }
  | { type: 'moved'; locations: [string, PinLocation][] }
  | { type: 'command'; command: Command }
  /** An arrow key or Enter. It goes to the top frame, because the aim and the focus may be in different frames. */
  | { type: 'key'; key: string }
  | { type: 'step'; step: StepRequest }
  /** The up arrow has moved the aim out of the sending frame. */
  | { type: 'exit' };

/** A message from a document to one of its frames. */
export type Order =
  /** `at` is when the reviewer turned Select on or off, in ms since the epoch. */
  | { type: 'select'; on: boolean; at: number }
  | { type: 'navigate'; key: string }
  | { type: 'track'; targets: [string, AnchorPath][] }
  | { type: 'reveal'; id: string };

/**
 * The questions that a frame answers, and their result types: the selected text, facts about a tracked pin's element,
 * and the frame's part of a replay or guide.
 */
export interface Answers {
  selection: PickData;
  pin: PickData;
  ancestors: Ancestor[];
  ancestor: PickData;
  cover: boolean;
  difference: Difference;
  replay: unknown;
  probe: unknown;
  preview: unknown;
}
export interface Question<K extends keyof Answers = keyof Answers> {
  about: K;
  id?: string;
  /** The appearance to compare with, an ancestor's index, or what to replay, probe or preview. */
  body?: unknown;
}

export type ToParent = Report | { type: 'hello' } | { type: 'answer'; serial: number; answer: unknown };
export type ToChild = Order | { type: 'ask'; serial: number; question: Question };
