import type { AnchorPath } from '../../anchor/stored';
import type { Goal } from '../../protocol';
import { checkText } from '../appearance/outcome';
import type { Tree } from '../dom/tree';

/**
 * Finds an element that now has its suggested text. Normal matching treats a row with completely new text as another
 * row. This accepts the selector's only match if it has exactly the requested text.
 */
export function findReworded(tree: Tree, { steps: [step, inner] }: AnchorPath, goal?: Goal): Element | undefined {
  if (!step || inner || !goal?.text) return undefined;
  const [only, another] = document.querySelectorAll(step.selector);
  return only && !another && checkText(tree, only, goal).met ? only : undefined;
}
