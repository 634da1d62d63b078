import type { Bar } from '../ui/bar';
import type { Panel } from '../ui/model';
import { newNote } from '../ui/note';
import { pinnable, pinOn } from './elements';
import { count } from './seed';

/** The flag that opens each panel. */
const PANELS: Record<string, Panel> = {
  list: 'list',
  confirm: 'confirm',
  menu: 'menu',
  shortcuts: 'shortcuts',
  'read-summary': 'summary',
  'read-problems': 'problems',
};

/** Opens and fills the parts of the bar that the flags name. */
export function pose({ store, pins, notes, warn }: Bar, flags: URLSearchParams): void {
  const comment = (flag: string) => store.now.state.comments[count(flags, flag) - 1]?.id;
  store.set({
    selecting: flags.has('select') || flags.has('pick'),
    folded: flags.has('folded'),
    lost: flags.has('lost'),
  });

  const element = pinnable()[count(flags, 'pick') - 1];
  if (element) pins.write({ pin: pinOn(element), body: flags.get('text') ?? '' });
  else if (flags.has('text'))
    store.set({ general: newNote({ body: flags.get('text') ?? '' }), focus: { on: 'general' } });
  if (flags.has('aside')) notes.putAside();

  for (const [flag, panel] of Object.entries(PANELS)) if (flags.has(flag)) store.set({ panel });
  const [compared, hovered] = [comment('compare'), comment('hover')];
  if (compared) store.set({ viewing: { comment: compared } });
  if (hovered) {
    // Only a marker that is showing can be hovered, and the page has yet to be searched.
    let posed = false;
    store.watch(['places'], ({ places }) => {
      if (posed || places.get(hovered)?.status !== 'found') return;
      posed = true;
      store.set({ hovered });
    });
  }
  if (flags.has('error')) warn(flags.get('error'));
}
