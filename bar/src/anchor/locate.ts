import type { Step } from './anchor';
import { describe } from './mark';

export function confirm(root: ParentNode, step: Step, owns: (element: Element) => boolean): Element | undefined {
  const element = root.querySelector(step.selector);
  return element && (!step.mark || describe(element, owns).text === step.mark.text) ? element : undefined;
}
