import type { Change } from '../../../protocol';

export interface ChangeWords {
  /** The name of what changed. If there are no `values`, this describes the whole change. */
  label: string;
  values?: [from: string, to: string];
  /** How many others changed in the same way. */
  more?: string;
}

function asEvent({ property, from, to }: Change): string | undefined {
  if (property === 'order') return `moved from ${from} to ${to}`;
  if (property !== 'display') return undefined;
  return to === 'none' ? 'hidden' : from === 'none' ? 'shown' : undefined;
}

/** Describes a change in plain words. */
export function changeWords(change: Change): ChangeWords {
  const { property, from, to, of } = change;
  const more = change.more ? `and ${change.more} more like it` : undefined;
  const event = asEvent(change);
  if (event) return { label: of ? `${of} ${property === 'order' ? '' : 'is '}${event}` : event, more };
  const values: ChangeWords['values'] = property === 'text' ? [`“${from}”`, `“${to}”`] : [from, to];
  const subject = of ? `${of}’s ${property}` : property;
  return { label: change.hovered ? `${subject} on hover` : subject, values, more };
}
