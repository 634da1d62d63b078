// Which page the reviewer is on, and whether leaving it would lose their input.
import { routeOf } from '../../anchor/route';
import type { CheckPageRequest, PageCheck, StepRequest } from '../../protocol';
import type { Control } from '../dom/control';
import { showsAnotherView } from '../track/view-change';
import { type ProbeFunction, type Prober, targetOf } from './prober';

/** Whether an address names this page, by the rule that decides where a marker shows. */
export const isThisPage = (address: string) =>
  routeOf(address) === routeOf(location.href) && !showsAnotherView(address);

/** Like `isThisPage`, but for the query, which a page may change at each key that is typed. */
export const isThisRoute = (address: string) =>
  URL.parse(address)?.origin === new URL(location.href).origin && !showsAnotherView(address);

export async function checkPage(prober: Prober, { pages, edits = [] }: CheckPageRequest): Promise<PageCheck> {
  const match = pages.findIndex(isThisPage);
  const probe = prober.begin(0);
  // The comment's own page is never left.
  for (const edit of match === 0 ? [] : edits) if (await holdsInput(probe, edit)) return { match, unsaved: true };
  return { match, unsaved: false };
}

/** Any text counts, since a page may reformat what is typed. So does a hidden field, such as a wizard's last one. */
async function holdsInput(probe: ProbeFunction, { step, control }: StepRequest): Promise<boolean> {
  const target = targetOf(control as Control | null);
  const field = target && (await probe({ target }))?.field;
  if (!field) return false;
  if (step.action === 'click') return field.toggled;
  return step.action === 'choose' ? field.content.endsWith(step.value ?? '') : field.content.trim() !== '';
}
