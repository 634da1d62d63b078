// Decides what the reviewer should do next to see a comment's element.
import { type AnchorPath, type Locator, load, store } from '../../anchor/stored';
import type { FindWayRequest, GuideStep, Prompt, Way } from '../../protocol';
import type { Control, Scroll } from '../dom/control';
import type { Pose } from '../replay/pose';
import { isThisPage, isThisRoute } from './check-page';
import { controlsOf, type Probe, type ProbeFunction, type Prober, targetOf } from './prober';

/** A step that is still to be taken on this page. */
interface Candidate extends GuideStep {
  index: number;
  control: Control | null;
  target?: AnchorPath;
}

/** A prompt, and the control that it is about. */
interface Next {
  prompt: Omit<Prompt, 'control'>;
  target?: AnchorPath;
}

/** Tab only moves the focus, and Escape ends the guide. */
const SKIPPED_KEY = /^(Escape|(Shift\+)?Tab)$/;

const isEdit = ({ step }: GuideStep) => step.action === 'type' || step.action === 'choose';
const isSameStep = ({ step: a }: GuideStep, { step: b }: GuideStep) =>
  a.action === b.action && a.selector === b.selector && a.text === b.text && a.value === b.value;
const scrollsOfPose = (pose?: Pose | null): Scroll[][] => (pose ? [pose.scrolls, ...scrollsOfPose(pose.inner)] : []);

export class Wayfinder {
  /** The control of the last prompt. We scroll to each control only once, so that the reviewer can scroll away. */
  #prompted = '';

  constructor(private readonly prober: Prober) {}

  async find(request: FindWayRequest, inset: number): Promise<Way> {
    const { pin, page, steps = [], search } = request;
    if (!isThisRoute(page) && !steps.some((step) => isThisRoute(step.page))) return { offTheWay: true };
    const otherPage = !isThisPage(page);
    const pose = request.pose as Pose | null | undefined;
    if (!pin) {
      await this.prober.restoreScrolls(pose?.scrolls ?? []);
      return { arrived: true };
    }
    const probe = this.prober.begin(inset);
    const scrolls = search ? scrollsOfPose(pose) : undefined;
    const element = otherPage ? null : await probe({ target: load(pin), scrolls, reveal: 'once' });
    if (element?.present) return { arrived: true };

    const candidates = candidatesOf(request);
    const triggers = [
      ...(otherPage ? [] : (pose?.triggers ?? [])),
      ...candidates.flatMap(({ control }) => control?.triggers ?? []),
    ].filter(({ selector }) => !steps.some(({ step }) => step.selector === selector));
    const next = (await nextStep(probe, candidates, search)) ?? (await nextHover(probe, triggers, !!element));

    const control = JSON.stringify(next?.target) ?? '';
    if (next?.target && (search || control !== this.#prompted)) await probe({ target: next.target, reveal: 'always' });
    this.#prompted = control;
    return {
      otherPage,
      prompt: next && { ...next.prompt, control: next.target && { ...store(next.target), url: location.href } },
    };
  }
}

function candidatesOf({ steps = [], taken }: FindWayRequest): Candidate[] {
  const all = steps.map((step, index) => {
    const control = step.control as Control | null;
    return { ...step, index, control, target: targetOf(control) };
  });
  return all
    .slice(taken)
    .filter(({ step, secret, target }) =>
      step.action === 'key' ? !secret && !SKIPPED_KEY.test(step.value ?? '') : target,
    )
    .filter(({ page }) => isThisRoute(page));
}

/** Prompts for the latest step whose control is present, or else for the first key press that needs no control. */
async function nextStep(probe: ProbeFunction, candidates: Candidate[], search?: boolean): Promise<Next | undefined> {
  for (const [at, candidate] of [...candidates.entries()].reverse()) {
    const { target, control } = candidate;
    // Search only scrolled panes, because a virtualized list renders its rows only while they are in view.
    const panes = controlsOf(control).map(({ scrolls }) => scrolls.filter(({ of }) => of.length > 0));
    const found = target && (await probe({ target, scrolls: search ? panes : undefined, reveal: 'once' }));
    if (!found?.present || found.disabled) continue;
    const edit = await firstEditDue(probe, candidates.slice(0, at + 1), candidate);
    if (edit) return edit;
    if (isEdit(candidate)) break;
    // A wizard's Next button is pressed in several steps, so prompt for the earliest of them that remains.
    return promptFor(candidates.find((one) => isSameStep(one, candidate)) ?? candidate, found);
  }
  const key = candidates.find(({ target }) => !target);
  return key && promptFor(key);
}

/** Finds the first typing or choosing step before `latest` whose field does not have the recorded value yet. */
async function firstEditDue(probe: ProbeFunction, candidates: Candidate[], latest: Candidate) {
  const edited = new Set<string>();
  let due: Next | undefined;
  for (const candidate of candidates.toReversed()) {
    const { target, step, secret } = candidate;
    const found = target && (await probe({ target }));
    if (!found?.present || found.disabled) continue;
    if (!found.field && !isSameStep(candidate, latest)) break;
    if (!found.field || !isEdit(candidate) || edited.has(found.selector)) continue;
    edited.add(found.selector);
    const { content, focused } = found.field;
    if (secret ? focused || !content : content !== (step.value ?? '')) due = promptFor(candidate, found);
  }
  return due;
}

/**
 * Prompts the reviewer to hover over a trigger that may reveal the element or a step's control. Triggers are guesses,
 * so a trigger that is not a control is used only if the element exists but is hidden.
 */
async function nextHover(probe: ProbeFunction, triggers: Locator[], isHidden: boolean): Promise<Next | undefined> {
  for (const trigger of triggers.toReversed()) {
    const target = load(trigger);
    const found = await probe({ target });
    if (!found?.present || !(isHidden || found.isControl)) continue;
    const step = { action: 'click', text: found.name } as const;
    return { target, prompt: { step, index: 0, hover: true } };
  }
  return undefined;
}

function promptFor({ step, index, secret, target }: Candidate, found?: Probe): Next {
  const now = { ...step, selector: found?.selector, text: found?.name, value: secret ? undefined : step.value };
  return { target, prompt: { step: now, index, secret } };
}
