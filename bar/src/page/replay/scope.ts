// The context of a replay in one document. A replay that reaches a frame continues inside it.

import { boxInParent } from '../dom/bounds';
import type { Point } from '../dom/box';
import type { Tree } from '../dom/tree';
import { Finder } from './finder';
import type { PageCache } from './page-cache';

/** What the functions of a replay work with in one document. */
export interface Scope {
  tree: Tree;
  /** How much of the viewport's top the bar covers. */
  inset: number;
  /** The replay has moved the focus or scrolled the page. The page's scripts may react to either. */
  refocused?: boolean;
  scrolled?: boolean;
  /** Only a copy's top document has one. */
  cache?: PageCache;
  /** Runs one of `Replayer`'s functions in a frame. Resolves to null if the frame does not respond. */
  ask<T>(frame: Element, name: 'takeStep' | 'locate' | 'difference' | 'pose', params?: unknown): Promise<T | null>;
}

/** A finder for the page as it is now. */
export const finderOf = ({ tree, cache, refocused, scrolled }: Scope): Finder =>
  cache && !refocused && !scrolled ? cache.finder : new Finder(tree);

export function pointInParent(frame: Element, point: Point): Point {
  const { x, y } = boxInParent(frame, { ...point, width: 0, height: 0 });
  return { x, y };
}
