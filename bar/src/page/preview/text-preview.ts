// Previews a text by changing only the data of existing text nodes, to which frameworks keep references.
import { piecesOf, type Run } from '../dom/words';
import { redistribute } from './redistribute';

export class TextPreview {
  readonly #edits = new Map<Node, { original: string; written: string }>();

  constructor(runs: Run[], text: string) {
    const pieces = piecesOf(runs);
    const parts = redistribute(
      pieces.map(({ words }) => words),
      text,
    );
    for (const [index, { node, before, words, after }] of pieces.entries()) {
      if (parts[index] === words) continue;
      const written = before + parts[index] + after;
      this.#edits.set(node, { original: node.data, written });
      node.data = written;
    }
  }

  /** Call this when the app has written to a node. Its text then belongs to the app, even if it equals the preview. */
  release(node: Node): void {
    this.#edits.delete(node);
  }

  undo(): void {
    for (const [node, { original, written }] of this.#edits) if (node.nodeValue === written) node.nodeValue = original;
  }
}
