// Reading a page's words.

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Cuts between characters, never through one. */
export const cut = (text: string, length: number) =>
  text.length <= length ? text : [...text.slice(0, 2 * length)].slice(0, length).join('');

const NO_WORDS = /^(script|style|template|noscript|textarea|title|desc)$/;

/** The start of what is written in a node, whatever its styles. It reads no further than it must, and forces no layout. */
export function writtenText(node: Node, length: number): string {
  let text = '';
  const read = (at: Node) => {
    if (at instanceof Text) {
      const words = oneLine(at.data.slice(0, 20 * length));
      if (words) text += text ? ` ${words}` : words;
    } else if (!NO_WORDS.test((at as Element).localName)) {
      for (let child = at.firstChild; child && text.length < length; child = child.nextSibling) read(child);
    }
  };
  read(node);
  return cut(text, length);
}
