import type { Bar } from '../../bar';
import { isBlank } from '../../model/note';
import { currentView } from '../model/view';

/**
 * Records the view in which the general box's note was begun. The floating box records its note's view when it opens.
 */
export function recordGeneralView({ model, notes }: Bar): void {
  model.general.subscribe((note) => {
    const begun = !isBlank(note);
    if (begun !== Boolean(note.view))
      notes.change(note.key, { view: begun ? currentView(model.state.peek()) : undefined });
  });
}
