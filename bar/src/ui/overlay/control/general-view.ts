import type { Bar } from '../../bar';
import { isBlank } from '../../model/note';
import { currentView } from '../model/view';

/** Gives the general box's note the view in which it was begun. The floating box's gets its own as it opens. */
export function recordGeneralView({ model, notes }: Bar): void {
  model.general.subscribe((note) => {
    const begun = !isBlank(note);
    if (begun !== Boolean(note.view))
      notes.change(note.key, { view: begun ? currentView(model.state.peek()) : undefined });
  });
}
