// Checks whether an element is on the reviewer's page, in any frame. It may scroll the page, but changes nothing else.
import { type AnchorPath, load } from '../../anchor/stored';
import { hasNoBox, isShown } from '../dom/bounds';
import { CONTROLS, type Control, locatorOf, type Scroll } from '../dom/control';
import type { Tree } from '../dom/tree';
import type { ChildFrames } from '../frames/child-frames';
import { controlName } from '../record/control-name';
import { Finder } from '../replay/finder';
import { boundsBelow, bringIntoSight, searchScrolled } from '../replay/scrolling';

export interface ProbeRequest {
  target: AnchorPath;
  /**
   * Scroll positions to try if the element is not in the DOM: first this document's, then those of each nested frame.
   */
  scrolls?: Scroll[][];
  /** Scrolls the element into view. `once` does not scroll again if the reviewer has since scrolled away. */
  reveal?: 'once' | 'always';
}

export interface Probe {
  /** The element is shown and, if `reveal` was set, scrolling brings it into view. */
  present: boolean;
  disabled: boolean;
  isControl: boolean;
  selector: string;
  name: string;
  field?: Field;
}

export interface Field {
  /** Its text, or the labels of its chosen options. */
  content: string;
  focused: boolean;
  /** The field is a checkbox or radio button in a form, and differs from its default state. */
  toggled: boolean;
}

/** Resolves to null if the element is not in the DOM. */
export type ProbeFunction = (request: ProbeRequest) => Promise<Probe | null>;

/** A control followed by its nested `inner` controls, one for each frame. */
export const controlsOf = (control?: Control | null): Control[] =>
  control ? [control, ...controlsOf(control.inner)] : [];

/** Undefined for a step that was taken on a page's background. */
export function targetOf(control?: Control | null): AnchorPath | undefined {
  const controls = controlsOf(control);
  const steps = controls.flatMap(({ locator }) => (locator ? load(locator).steps : []));
  return controls.at(-1)?.locator && { steps };
}

export class Prober {
  /** For each revealed element, whether scrolling brought it into view. That is false inside a closed drawer. */
  readonly #reachable = new WeakMap<Element, boolean>();

  constructor(
    private readonly tree: Tree,
    private readonly frames: ChildFrames,
  ) {}

  /** Returns a function for one batch of probes, which share one cached reading of the page. */
  begin(inset: number): ProbeFunction {
    const { tree } = this;
    let finder = new Finder(tree);
    return async (request) => {
      const { target, scrolls: [scrolls = [], ...inner] = [] } = request;
      let found = await finder.find(target);
      if (!found && scrolls.length > 0) {
        found = await searchScrolled({ tree, inset }, scrolls, () => {
          finder = new Finder(tree);
          return finder.find(target);
        });
      }
      if (!found) return null;
      const { element, remaining } = found;
      const present = await this.#isPresent(element, request, inset, !!remaining);
      if (!remaining) return { present, ...describe(tree, element) };
      const body: ProbeRequest = { target: remaining, scrolls: inner, reveal: present ? request.reveal : undefined };
      const probe = (await this.frames.ask(element, { about: 'probe', body })) as Probe | null;
      return probe && { ...probe, present: present && probe.present };
    };
  }

  async restoreScrolls(scrolls: Scroll[]): Promise<void> {
    await searchScrolled({ tree: this.tree, inset: 0 }, scrolls, async () => true);
  }

  async #isPresent(element: Element, { target, scrolls, reveal }: ProbeRequest, inset: number, isFrame: boolean) {
    if (!isShown(element) && !hasNoBox(element)) return false;
    if (!reveal) return true;
    const { tree } = this;
    const part = isFrame ? undefined : target.part;
    const isInSight = () => !!boundsBelow(tree, element, part, inset).visible;
    // A request with scroll positions starts a new search, so an earlier result no longer counts.
    if (reveal === 'always' || scrolls?.length || !this.#reachable.has(element)) {
      await bringIntoSight({ tree, inset }, element, part, isFrame);
      this.#reachable.set(element, isInSight());
    }
    return isInSight() || !!this.#reachable.get(element);
  }
}

const describe = (tree: Tree, element: Element) => ({
  disabled: element.matches(':disabled'),
  isControl: element.matches(CONTROLS),
  selector: locatorOf(tree, element).selector,
  name: controlName(tree, element),
  field: fieldOf((element instanceof HTMLLabelElement && element.control) || element),
});

function fieldOf(element: Element): Field | undefined {
  if (!element.matches('input:not([type=submit],[type=button],[type=reset],[type=image]),textarea,select,:read-write'))
    return undefined;
  const { value, form, checked, defaultChecked } = element as Partial<HTMLInputElement>;
  const options = element instanceof HTMLSelectElement ? [...element.selectedOptions] : undefined;
  return {
    // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are elements
    content: options?.map(({ label }) => label).join(', ') ?? value ?? (element as HTMLElement).innerText.trimEnd(),
    focused: element.matches(':focus'),
    toggled: !!form && checked !== defaultChecked,
  };
}
