// Reads the styles that the reviewer can adjust.
import { rootElement } from '../../document';
import { readable } from '../appearance/colours';
import { atRest } from '../appearance/read';
import { rootOf, type Tree } from '../dom/tree';
import { isField } from '../dom/words';
import type { ElementStyles } from '../surface';

const MAX_VARIABLES = 2000;
const MAX_VARIABLE_LENGTH = 160;

/** The adjustable properties that can have an effect on the element. */
export function propertiesFor(element: Element, hasWords: boolean): string[] {
  const { display } = getComputedStyle(element);
  const hasText = hasWords || (isField(element) && element.matches(':read-write'));
  const hasBox = display !== 'contents' && !element.matches('svg *');
  const isRow = /^table-(row|column|header|footer)/.test(display);
  const applies = {
    'font-size': hasText,
    'font-weight': hasText,
    color:
      hasText || element.matches('svg,svg *,:has(svg)') || getComputedStyle(element, '::before').content !== 'none',
    'background-color': hasBox,
    padding: hasBox && !isRow,
    margin: hasBox && !isRow && display !== 'table-cell',
    gap: /flex|grid/.test(display),
    'border-radius': hasBox && !isRow,
  };
  return Object.entries(applies).flatMap(([property, applied]) => (applied ? property : []));
}

export function stylesOf(tree: Tree, element: Element, properties: string[]): ElementStyles {
  const fontSizeOf = (one: Element | null) => Number.parseFloat(getComputedStyle(one ?? element).fontSize);
  return atRest(tree.ancestry(element).map(rootOf), () => {
    const computed = getComputedStyle(element);
    const variables = [...element.computedStyleMap().keys()]
      .filter((name) => name.startsWith('--') && !name.startsWith('--gloss-'))
      .map((name) => [name, computed.getPropertyValue(name).trim()])
      .filter((pair) => pair.join('').length <= MAX_VARIABLE_LENGTH);
    return {
      values: Object.fromEntries(properties.map((name) => [name, readable(computed.getPropertyValue(name))])),
      fontSizes: {
        own: fontSizeOf(element),
        parent: fontSizeOf(tree.parent(element)),
        root: fontSizeOf(rootElement()),
      },
      variables: Object.fromEntries(variables.slice(0, MAX_VARIABLES)),
      colorScheme: computed.colorScheme,
    };
  });
}
