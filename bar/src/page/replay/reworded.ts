import type { AnchorPath } from '../../anchor/stored';
import type { Goal } from '../../protocol';
import { checkText } from '../appearance/outcome';
import type { Tree } from '../dom/tree';

/**
 * Finds an element that has been given its suggested text. A pin treats a row with all new words as another row,
 * but here the selector's only match has exactly the words that were asked for.
 */
export function findReworded(tree: Tree, { steps: [step, inner] }: AnchorPath, goal?: Goal): Element | undefined {
  if (!step || inner || !goal?.text) return undefined;
  const [only, another] = document.querySelectorAll(step.selector);
  return only && !another && checkText(tree, only, goal).met ? only : undefined;
}
