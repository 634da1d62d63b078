import { secret } from '../../anchor/secret';
import type { Part } from '../../anchor/stored';
import type { Driver } from '../../driver/driver';
import { stateRuleTest } from '../appearance/state-rules';
import { boundsInParent, boundsOf, boxOf } from '../dom/bounds';
import { HOVERED, rootOf, type Tree } from '../dom/tree';
import { isField, type Run, runsIn, runsOfQuote, wholeRun, wordsOf } from '../dom/words';
import type { ChildFrames } from '../frames/child-frames';
import type { MenuHold } from '../select/menu-hold';
import type { ElementStyles, Preview, PreviewCalls } from '../surface';
import type { Tracker } from '../track/tracker';
import { propertiesFor, stylesOf } from './element-styles';
import { StylePreview } from './style-preview';
import { TextPreview } from './text-preview';

export type PreviewCall = {
  [K in keyof PreviewCalls]: { name: K; params: PreviewCalls[K]['params'] };
}[keyof PreviewCalls];

type ShowResult = PreviewCalls['show']['result'];

const MAX_WORDS = 4000;
/** The browser notices within a few frames that the pointer is no longer over an element. */
const UNHOVER = { tries: 15, intervalMs: 20 };

interface Shown {
  id: string;
  preview: Preview;
  element: Element;
  text?: TextPreview;
  styles?: StylePreview;
}

/** Shows one preview at a time in this document, or has one of its frames show it. */
export class Previewer {
  #shown?: Shown;
  /** The frame that was last asked to show a preview. */
  #frame?: Element;
  /** Aborted when the preview ends, even if the preview is still being prepared. */
  #lifetime = new AbortController();
  readonly #mutations = new MutationObserver((records) => this.#pageChanged(records));

  constructor(
    private readonly driver: Driver,
    private readonly tree: Tree,
    private readonly frames: ChildFrames,
    private readonly tracker: Tracker,
    private readonly menus: MenuHold,
  ) {}

  async answer(id: string, call: PreviewCall): Promise<unknown> {
    if (call.name === 'end') return this.end();
    this.#undo();
    const { end: element, remaining, target } = this.tracker.path(id) ?? {};
    if (element !== this.#frame) this.#endInFrame();
    if (!element) return null;
    if (remaining) return this.#askFrame(element, id, call);
    if (call.name === 'show') return this.#show({ id, preview: call.params, element }, target?.part);
    const words = wordsOf(this.tree, element);
    if (call.name === 'styles') return this.#readStyles(element, propertiesFor(element, words !== ''));
    if (words.length > MAX_WORDS || secret.inText(element)) return {};
    return { words: (element.matches(':read-write') ? secret.maskTyped : secret.mask)(words, MAX_WORDS) };
  }

  /** Puts the page back as the app last rendered it. */
  end(): null {
    this.#undo();
    this.#endInFrame();
    return null;
  }

  async #askFrame(frame: Element, id: string, call: PreviewCall) {
    this.#frame = frame;
    const answer = await this.frames.ask(frame, { about: 'preview', id, body: call });
    return answer && call.name === 'show' ? boundsInParent(this.tree, frame, answer as ShowResult) : answer;
  }

  #endInFrame() {
    if (this.#frame) void this.frames.ask(this.#frame, { about: 'preview', body: { name: 'end' } });
    this.#frame = undefined;
  }

  async #readStyles(element: Element, properties: string[]): Promise<ElementStyles> {
    if (!stateRuleTest(this.tree)(element)) return stylesOf(this.tree, element, properties);
    return this.menus.without(async () => {
      for (let tries = 0; tries < UNHOVER.tries && element.matches(HOVERED); tries++) {
        await new Promise((resume) => setTimeout(resume, UNHOVER.intervalMs));
      }
      return stylesOf(this.tree, element, properties);
    });
  }

  async #show(shown: Shown, part?: Part): Promise<ShowResult | null> {
    const { element, preview } = shown;
    const { signal } = this.#lifetime;
    this.#shown = shown;
    if (Object.keys(preview.styles).length > 0) shown.styles = new StylePreview(element, preview.styles);
    if (preview.text !== undefined) {
      const all = isField(element) ? await this.#runsOfField(element, signal) : runsOutsideEditors(this.tree, element);
      if (signal.aborted) return null;
      const runs = narrowed(all, preview.quote, part);
      if (runs.length > 0) shown.text = new TextPreview(runs, preview.text);
      this.tracker.ignoresText = runs.length > 0;
      // An observer on the element's root misses nodes that are slotted or inside the element's shadow root.
      if (!isField(element)) for (const { node } of runs) this.#mutations.observe(node, { characterData: true });
    }
    for (const root of new Set(this.tree.ancestry(element).map(rootOf)).add(this.tree.shadow(element) ?? document)) {
      this.#mutations.observe(root, { subtree: true, childList: true, characterData: true });
    }
    const complete = (shown.styles?.complete ?? true) && (preview.text === undefined || Boolean(shown.text));
    return { ...boundsOf(this.tree, element, boxOf(element)), complete };
  }

  async #runsOfField(field: Element, signal: AbortSignal): Promise<Run[]> {
    // A date's or a number's text is the browser's own formatting of the value.
    if (field instanceof HTMLInputElement && field.value && /^(date|time|month|week|number)/.test(field.type))
      return [];
    // End the preview on focus, or an edit would make the previewed text the field's value.
    field.addEventListener('focus', () => this.#undo(), { signal });
    const { nodes } = await this.driver.ask('fieldText', null, field).catch(() => ({ nodes: [] }));
    return (nodes as Text[]).map((node) => ({ ...wholeRun(node), startsLine: true }));
  }

  /** Applies the preview again in the next animation frame, after the app has re-rendered the element. */
  #pageChanged(records: MutationRecord[]) {
    if (!this.#shown) return;
    const { id, preview, element, text, styles } = this.#shown;
    this.#releaseWritten(records);
    const isInside = ({ target }: MutationRecord) => {
      const holder =
        target instanceof ShadowRoot ? target.host : target instanceof Element ? target : target.parentElement;
      return holder !== null && this.tree.ancestry(holder).includes(element);
    };
    if (element.isConnected && !styles?.isStale && !(text && records.some(isInside))) return;
    // Do not apply the preview immediately. An app that observes its own text would respond with another change, in an
    // endless loop.
    this.#undo();
    const { signal } = this.#lifetime;
    requestAnimationFrame(() => signal.aborted || this.answer(id, { name: 'show', params: preview }));
  }

  #releaseWritten(records: MutationRecord[]) {
    for (const { type, target } of records) if (type === 'characterData') this.#shown?.text?.release(target);
  }

  #undo() {
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.#releaseWritten(this.#mutations.takeRecords());
    this.#mutations.disconnect();
    const { element, preview, text, styles } = this.#shown ?? {};
    // The browser does not update a field's nodes if the app sets the same text that they already show.
    const isNowTrue = element && isField(element) && (element.value || element.placeholder) === preview?.text;
    if (!isNowTrue) text?.undo();
    styles?.undo();
    this.#shown = undefined;
    this.tracker.ignoresText = false;
  }
}

/** A rich text editor would treat a change to its text as user input, and save it. */
function runsOutsideEditors(tree: Tree, element: Element): Run[] {
  const runs = runsIn(tree, element);
  return runs.some(({ node }) => node.parentElement?.isContentEditable) ? [] : runs;
}

/** The text runs of a pin's quote. `part` says which of several matches is meant, but a long quote has no part. */
function narrowed(runs: Run[], quote?: string, part?: Part): Run[] {
  if (!quote) return runs;
  return part && 'quote' in part ? runsOfQuote(runs, part.quote, part.nth) : runsOfQuote(runs, quote);
}
