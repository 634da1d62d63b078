// The elements that a pick can be widened to.
import { boundsOf } from '../dom/bounds';
import type { Tree } from '../dom/tree';
import { neighbour } from '../select/keyboard-nav';
import type { Ancestor } from '../surface';

const MAX_NAME = 60;

/**
 * The ancestors in the element's own document, innermost first, as the Up key would visit them. `withItself` includes
 * the element, for a pick of only a part of it: some text, an area, or something inside a frame.
 */
export function ancestorsOf(tree: Tree, element: Element, withItself: boolean): Element[] {
  const line = [element];
  for (let at = neighbour(tree, element, 'ArrowUp'); at; at = neighbour(tree, at, 'ArrowUp')) line.push(at);
  return line.slice(withItself ? 0 : 1);
}

export function describeAncestor(tree: Tree, element: Element): Ancestor {
  // Avoid `element.id`, because a form field named "id" hides that property.
  const [id, firstClass] = [element.getAttribute('id'), element.classList[0]];
  const name = element.localName + (id ? `#${id}` : firstClass ? `.${firstClass}` : '');
  return { ...boundsOf(tree, element), tag: element.localName, name: name.slice(0, MAX_NAME) };
}
