import { writtenText } from './text';

export interface Mark {
  tag: string;
  text: string;
}

export const describe = (element: Element, _owns: (element: Element) => boolean): Mark => ({
  tag: element.localName,
  text: writtenText(element, 80),
});
