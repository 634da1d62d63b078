// Mount points for the Draw tool, which is in the lazy script.
import type { Note } from '../../../protocol';
import { useBar } from '../context';

export function DrawingSheet() {
  const { model, tools } = useBar();
  const [note, Sheet] = [model.floating.value, tools.loaded.value?.draw.Sheet];
  return note && Sheet && tools.open.value === 'draw' ? <Sheet note={note} /> : null;
}

export function NoteDrawing({ note }: { note: Note }) {
  const [drawing, Thumbnail] = [note.shown?.drawing, useBar().tools.loaded.value?.draw.Thumbnail];
  return drawing && Thumbnail ? <Thumbnail note={note} drawing={drawing} /> : null;
}
