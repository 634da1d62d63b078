// Which page the reviewer is on, and whether leaving it would lose their input.
import { routeOf } from '../../anchor/route';
import type { CheckPageRequest, PageCheck, StepRequest } from '../../protocol';
import type { Control } from '../dom/control';
import { showsAnotherView } from '../track/view-change';
import { type ProbeFunction, type Prober, targetOf } from './prober';

/** Whether an address is this page's. It uses the same rule that decides which page shows a marker. */
export const isThisPage = (address: string) =>
  routeOf(address) === routeOf(location.href) && !showsAnotherView(address);

/** Like `isThisPage`, but ignores the query, which a page may change on every keystroke. */
export const isThisRoute = (address: string) =>
  URL.parse(address)?.origin === new URL(location.href).origin && !showsAnotherView(address);

export async function checkPage(prober: Prober, { pages, edits = [] }: CheckPageRequest): Promise<PageCheck> {
  const match = pages.findIndex(isThisPage);
  const probe = prober.begin(0);
  // If the reviewer is already on the comment's own page, they will not leave it, so no input can be lost.
  for (const edit of match === 0 ? [] : edits) if (await holdsInput(probe, edit)) return { match, unsaved: true };
  return { match, unsaved: false };
}

/**
 * Whether a field still has the reviewer's input. Any text counts, because a page may reformat what is typed. Hidden
 * fields count too, such as those on a wizard's previous step.
 */
async function holdsInput(probe: ProbeFunction, { step, control }: StepRequest): Promise<boolean> {
  const target = targetOf(control as Control | null);
  const field = target && (await probe({ target }))?.field;
  if (!field) return false;
  if (step.action === 'click') return field.toggled;
  return step.action === 'choose' ? field.content.endsWith(step.value ?? '') : field.content.trim() !== '';
}
