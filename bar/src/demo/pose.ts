import type { Shown } from '../protocol';
import type { Bar } from '../ui/bar';
import type { PanelName } from '../ui/model/model';
import { newNote } from '../ui/model/note';
import { pinnable, pinOn } from './elements';
import { count } from './seed';

/** The flag that opens each panel. */
const PANELS: Record<string, PanelName> = {
  list: 'list',
  confirm: 'confirm',
  menu: 'menu',
  shortcuts: 'shortcuts',
  'read-summary': 'summary',
  'read-problems': 'problems',
};

/** The suggestion or the adjustment that the flags ask for. The box opens with its tool. */
function wantedOf(element: Element, flags: URLSearchParams): Shown | undefined {
  const [suggestion, size] = [flags.get('new-text'), flags.get('font-size')];
  if (suggestion !== null) return { suggestion };
  if (size === null) return undefined;
  return { adjustments: [{ property: 'font-size', from: getComputedStyle(element).fontSize, to: `${size}px` }] };
}

/** Opens and fills the parts of the bar that the flags name. */
export async function pose({ model, overlay, focus, warn }: Bar, flags: URLSearchParams): Promise<void> {
  const comment = (flag: string) => model.state.value.comments[count(flags, flag) - 1]?.id;
  const text = flags.get('text') ?? '';
  model.selecting.value = flags.has('select') || flags.has('pick');
  model.folded.value = flags.has('folded');
  model.lost.value = flags.has('lost');

  const element = pinnable()[count(flags, 'pick') - 1];
  if (element) {
    const { write, putAside } = await overlay();
    const next = pinnable().slice(count(flags, 'pick')).slice(0, count(flags, 'also'));
    const also = next.map((other, index) => ({ ...pinOn(other), pick: `also-${index}` }));
    write({ pin: pinOn(element), also, body: text, shown: wantedOf(element, flags) });
    if (flags.has('aside')) putAside();
  } else if (text && !flags.has('reply')) {
    model.general.value = newNote({ body: text });
    focus('general');
  }

  for (const [flag, panel] of Object.entries(PANELS)) if (flags.has(flag)) model.panel.value = panel;
  const [compared, hovered, repliedTo] = [comment('compare'), comment('hover'), comment('reply')];
  if (compared) model.viewing.value = { comment: compared };
  if (flags.get('compare') === 'elsewhere') model.viewing.value = { elsewhere: true };
  const { reviewId, round } = model.state.value;
  if (flags.has('on-page')) model.pass.value = { reviewId, round, order: [], seen: {}, place: comment('on-page') };
  if (repliedTo) {
    await overlay();
    model.floating.value = newNote({ body: text, replyTo: repliedTo });
    focus('floating');
  }
  if (hovered) {
    // Only a marker that is showing can be hovered, and the page has yet to be searched.
    const stop = model.locations.subscribe((locations) => {
      if (locations.get(hovered)?.status !== 'found') return;
      model.hovered.value = hovered;
      stop();
    });
  }
  if (flags.has('error')) warn(flags.get('error'));
}
