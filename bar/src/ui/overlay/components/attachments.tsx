import { useComputed } from '@preact/signals';
import * as icons from '../../icons';
import type { Slot } from '../../model/model';
import { useBar } from '../context';
import { Button, IconButton } from './button';
import { Picture } from './picture';

/** A thumbnail of a pasted picture or a drawing. Clicking it opens the full picture. */
function Thumbnail({ name, isDrawing }: { name: string; isDrawing?: boolean }) {
  const { viewing } = useBar().model;
  return (
    <Button class={isDrawing ? 'thumbnail drawn' : 'thumbnail'} onClick={() => (viewing.value = { picture: name })}>
      <Picture name={name} label={isDrawing ? 'Your drawing' : 'Attached picture'} />
    </Button>
  );
}

export const Thumbnails = ({ names, drawing }: { names?: string[]; drawing?: string }) => (
  <div class="pictures">
    {drawing && <Thumbnail name={drawing} isDrawing />}
    {names?.map((name) => (
      <Thumbnail key={name} name={name} />
    ))}
  </div>
);

/** The pictures pasted into the note in `slot`, each with a button to remove it. */
export function Attachments({ slot }: { slot: Slot }) {
  const { model, notes, focus } = useBar();
  const images = useComputed(() => model[slot].value?.images).value;

  function remove(name: string) {
    const note = model[slot].value;
    if (note) notes.change(note.key, { images: note.images?.filter((other) => other !== name) });
    focus(slot);
  }

  return (
    <div class="pictures">
      {images?.map((name) => (
        <div key={name} class="attachment">
          <Thumbnail name={name} />
          <IconButton name="Remove picture" path={icons.close} onClick={() => remove(name)} />
        </div>
      ))}
    </div>
  );
}
