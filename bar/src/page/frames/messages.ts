// The messages between a document and the frames in it.
import type { Target } from '../../anchor/stored';
import type { Box, Difference, Handle, StepRequest } from '../../protocol';
import type { Aim, Ancestor, Command, PinLocation, Place } from '../surface';

/** A pick on its way up through the frames. Boxes are in the viewport of the document that has it. */
export interface PickData extends Place, Target {
  tag: string;
  component?: string;
  text: string;
  /** The element's box, where `box` may be a part's. */
  whole: Box;
  quote?: string;
  appearance: unknown;
  element: Handle;
  further?: boolean;
  inside?: PickData[];
}

/** From a document to the one around it, in the sender's viewport. */
export type Report =
  | { type: 'aim'; aim: Aim | null }
  | { type: 'pick'; picked: PickData }
  | { type: 'moved'; locations: [string, PinLocation][] }
  | { type: 'command'; command: Command }
  /** An arrow key or Enter. It goes to the top, since the aim may be in another frame than the focus. */
  | { type: 'key'; key: string }
  | { type: 'step'; step: StepRequest }
  /** The aim has moved up out of the sender. */
  | { type: 'exit' };

/** From a document to a frame in it. */
export type Order =
  /** `at` is when the reviewer asked for it, in ms since the epoch. */
  | { type: 'select'; on: boolean; at: number }
  | { type: 'navigate'; key: string }
  | { type: 'track'; targets: [string, Target][] }
  | { type: 'reveal'; id: string };

/** What a frame can be asked: for the selected words, about a tracked pin's element, or to do its part of a replay or a guide. */
export interface Answers {
  selection: PickData;
  pin: PickData;
  ancestors: Ancestor[];
  ancestor: PickData;
  cover: boolean;
  difference: Difference;
  replay: unknown;
  probe: unknown;
}
export interface Question<K extends keyof Answers = keyof Answers> {
  about: K;
  id?: string;
  /** The appearance to compare with, an ancestor's index, or what to replay or probe. */
  body?: unknown;
}

export type ToParent = Report | { type: 'hello' } | { type: 'answer'; serial: number; answer: unknown };
export type ToChild = Order | { type: 'ask'; serial: number; question: Question };
