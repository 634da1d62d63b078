// Turns the reviewer's input in one document into steps. It does nothing between inputs.

import { secret } from '../../anchor/secret';
import { cut } from '../../anchor/text';
import { acceptsShadowRoot, rootElement } from '../../document';
import type { Driver } from '../../driver/driver';
import type { Step, StepRequest } from '../../protocol';
import { fractionOf, type Point } from '../dom/box';
import { CONTROLS, type Control, locatorOf, scrollsOf, triggersOf } from '../dom/control';
import { type Focus, judgeKey, keyName } from '../dom/keys';
import { boxOf } from '../dom/place';
import { isOnScrollbar } from '../dom/scrollbar';
import { HOVERED, rootOf, Tree } from '../dom/tree';
import type { Report } from '../frames/messages';
import type { Owns } from '../surface';
import { controlAround, controlName } from './control-name';

const MASK = '***';
const MAX_VALUE = 4000;
/** How far the pointer may slip during a click on something that is no control. */
const SLIP_PX = 8;
/** A click this soon after a release or a key is the browser's, passed on from a label or a form. */
const PASSED_ON_MS = 100;
/** How far two readings of one moment may differ, since both clocks are rounded. */
const CLOCK_SLIP_MS = 2;
/** Characters this close together are a word, and may be a password typed with no field in focus. */
const WORD_MS = 2000;

const CLICKED =
  'button,summary,input:is([type=checkbox],[type=radio],[type=submit],[type=button],[type=reset],[type=image])';
const CHOSEN =
  'select,input:is([type=range],[type=color],[type=file],[type^=date],[type=time],[type=month],[type=week])';

/** A control as it was when the input came. */
interface Described {
  element: Element;
  step: Pick<Step, 'selector' | 'text'>;
  control: Control;
}

export class Recorder {
  readonly #tree: Tree;
  /** Elements that have been asked whether they have a closed shadow root. */
  readonly #opened = new WeakSet<Element>();
  #press?: Described & { down: PointerEvent; double?: boolean };
  #last?: Described & { action: Step['action']; time: number; character?: string };
  /** Decides on the last event, once the page has handled it. */
  #undecided?: () => void;
  /** Set while events wait their turn behind a question to the driver. */
  #queue?: Promise<void>;
  #passesOnUntil = 0;
  #latestTime = 0;

  constructor(
    driver: Driver,
    owns: Owns,
    private readonly hovered: Element[],
    private readonly report: (report: Report) => void,
  ) {
    this.#tree = new Tree(driver, owns);
  }

  /** `seen` is the event's target as a listener on the window saw it. */
  hear(event: Event, seen: EventTarget | undefined): void {
    if (!(seen instanceof Element)) return;
    const target = this.#innermost(event, seen);
    if (event.type === 'pointerover') {
      if (this.#mayHideTarget(event, target)) void this.#open(target);
    } else if (!this.#queue && !this.#mayHideTarget(event, target)) this.#handle(event, target);
    else this.#handleLater(event, target);
  }

  /** Passes on a step that was taken in a frame of this document. */
  fromFrame(frame: Element, request: StepRequest): void {
    this.#decide();
    const { control } = request.continues && this.#last?.element === frame ? this.#last : this.#describe(frame);
    this.#last = { element: frame, step: {}, control, action: 'navigate', time: 0 };
    this.report({ type: 'step', step: { ...request, control: { ...control, inner: request.control } } });
  }

  #handleLater(event: Event, seen: Element) {
    const turn = Promise.resolve(this.#queue).then(async () => {
      let target = this.#innermost(event, seen);
      while (this.#mayHideTarget(event, target)) {
        await this.#open(target);
        target = this.#innermost(event, target);
      }
      this.#handle(event, target);
    });
    const queue = turn.catch(reportError).then(() => {
      if (this.#queue === queue) this.#queue = undefined;
    });
    this.#queue = queue;
  }

  /** Asking costs a round trip, so of a pointer's targets only the likely hosts are asked. */
  #mayHideTarget(event: Event, target: Element): boolean {
    if (this.#opened.has(target) || this.#tree.shadow(target) || !acceptsShadowRoot(target)) return false;
    if (target.localName.includes('-') || !target.hasChildNodes()) return true;
    return !(event instanceof MouseEvent) && !target.matches('body,:read-write');
  }

  async #open(host: Element) {
    await this.#tree.open(host);
    this.#opened.add(host);
  }

  #innermost(event: Event, target: Element): Element {
    const root = this.#tree.shadow(target);
    const pointed = event instanceof MouseEvent && (event as PointerEvent).pointerType !== '';
    const inner = pointed ? root?.elementFromPoint(event.clientX, event.clientY) : root?.activeElement;
    return inner && root?.contains(inner) ? this.#innermost(event, inner) : target;
  }

  #handle(event: Event, target: Element) {
    this.#decide();
    const pointer = event as PointerEvent;
    if (event.type === 'pointerdown') this.#pressed(pointer, target);
    else if (event.type === 'mousedown' && this.#press) this.#press.double = pointer.detail === 2;
    else if (event.type === 'pointerup') this.#released(pointer);
    else if (event.type === 'contextmenu') this.#askedForMenu(pointer);
    else if (event.type === 'click') this.#clicked(pointer, target);
    else if (event.type === 'keydown') this.#key(event as KeyboardEvent, target);
    else if (event.type === 'input') this.#changed(event, target);
    // A rich editor cancels the input, and makes the change itself.
    else if (event.type === 'beforeinput') this.#ifHandled(event, () => this.#changed(event, target));
  }

  #ifHandled(event: Event, job: () => void) {
    this.#undecided = () => event.defaultPrevented && job();
    setTimeout(() => this.#decide());
  }

  #decide() {
    const job = this.#undecided;
    this.#undecided = undefined;
    job?.();
  }

  #describe(element: Element, pressed?: Point): Described {
    const tree = this.#tree;
    const scrolls = scrollsOf(tree.ancestry(element).slice(1).reverse());
    if (isPage(element)) return { element, step: {}, control: { scrolls, pressed } };
    const locator = locatorOf(tree, element);
    const triggers = pressed && triggersOf(tree, element, this.hovered).map((one) => locatorOf(tree, one));
    return {
      element,
      step: { selector: locator.selector, text: controlName(tree, element) || undefined },
      control: { locator, scrolls, triggers, pressed: pressed && fractionOf(boxOf(element), pressed) },
    };
  }

  #send(event: Event, described: Described, action: Step['action'], value?: string, more?: Partial<StepRequest>) {
    this.#last = { ...described, action, time: event.timeStamp, character: undefined };
    // A key is timed when it is pressed, and the input before it when a busy page gets to it, which may be later.
    this.#latestTime = Math.max(this.#latestTime + CLOCK_SLIP_MS, event.timeStamp);
    const at = Math.floor(Date.now() - performance.now() + this.#latestTime);
    const step = { action, ...described.step, value };
    const secretFields = action === 'click' || action === 'key' ? secretsInForm(described.element) : undefined;
    this.report({ type: 'step', step: { step, control: described.control, at, secretFields, ...more } });
  }

  /** The control is described now, before the page can take it away. */
  #pressed(down: PointerEvent, target: Element) {
    this.#press = undefined;
    // The press may be on "show password", which leaves a plain text field.
    for (const field of rootOf(target).querySelectorAll('input[type=password]')) secret.passwords.add(field);
    const point = { x: down.clientX, y: down.clientY };
    if ((down.button !== 0 && down.button !== 2) || isOnScrollbar(target, point)) return;
    const control = controlAround(this.#tree, target);
    const opensElsewhere = control.matches('a[href]') && (down.ctrlKey || down.metaKey || down.shiftKey);
    // The browser's own list or picker is no part of the page. What is chosen in it is the step.
    const isOwnList = getComputedStyle(control).appearance === 'base-select' && !target.closest('option');
    const field = (control instanceof HTMLLabelElement && control.control) || control;
    if (opensElsewhere || (field.matches(CHOSEN) && !isOwnList)) return;
    this.#press = { ...this.#describe(control, point), down };
    // What was passed on the way to an earlier click has been dealt with by that step.
    this.hovered.length = 0;
  }

  /** A click is a press and a release. The `click` event itself is not sent if the control goes or is covered. */
  #released(up: PointerEvent) {
    const press = this.#press;
    this.#passesOnUntil = up.timeStamp + PASSED_ON_MS;
    if (press?.down.button !== 0) return;
    this.#press = undefined;
    const { down, element } = press;
    const slipped = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > SLIP_PX;
    if (slipped && !(element.matches(CONTROLS) && element.matches(HOVERED))) return;
    const first = press.double && this.#last?.action === 'click' && this.#last.element === element && this.#last;
    if (!first) return this.#send(down, press, 'click');
    this.#send(down, { ...first, control: { ...first.control, clicks: 2 } }, 'click', 'double', { continues: true });
  }

  #askedForMenu(event: Event) {
    const press = this.#press;
    this.#press = undefined;
    if (!press) return;
    const control: Control = { ...press.control, button: 'right' };
    this.#ifHandled(event, () => this.#send(press.down, { ...press, control }, 'click', 'right'));
  }

  /** Hears the clicks that no pointer made: the space bar's, and a screen reader's. */
  #clicked(event: PointerEvent, target: Element) {
    if (event.pointerType !== '' || event.timeStamp < this.#passesOnUntil) return;
    this.#passesOnUntil = event.timeStamp + PASSED_ON_MS;
    this.#send(event, this.#describe(controlAround(this.#tree, target)), 'click');
  }

  #key(event: KeyboardEvent, target: Element) {
    this.#passesOnUntil = 0;
    // Autofill sends a keydown with no key.
    const verdict = event.key && !event.repeat && !event.isComposing ? judgeKey(event, focusOf(target)) : 'no';
    if (verdict === 'no') return;
    const last = this.#last;
    const name = keyName(event);
    const isAgain = last?.action === 'key' && last.element === target && event.timeStamp - last.time < WORD_MS;
    const described = isAgain ? last : this.#describe(target);
    if (verdict === 'ifHandled') return this.#ifHandled(event, () => this.#send(event, described, 'key', name));
    this.#passesOnUntil = event.timeStamp + PASSED_ON_MS;
    const follows = last?.character && last.character !== name && event.timeStamp - last.time < WORD_MS;
    const isWord = verdict === 'character' && !!follows;
    this.#send(event, described, 'key', isWord ? MASK : name, isWord ? { continues: true, secret: true } : {});
    if (verdict === 'character' && this.#last) this.#last.character = isWord ? MASK : name;
  }

  #changed(event: Event, field: Element) {
    const focus = focusOf(field);
    if (focus !== 'choice' && focus !== 'line' && focus !== 'lines') return;
    const action = focus === 'choice' ? 'choose' : 'type';
    const last = this.#last?.element === field && this.#last.action === action ? this.#last : undefined;
    const described = last ?? this.#describe(field);
    const continues = !!last || undefined;
    if (secret.inValue(field) || secret.inText(field)) {
      const typed = contentOf(field);
      secret.noteTyped(field, typed);
      // The length of a code or a card's number tells nothing, and lets a copy make up one that fits.
      const isNumber = /^[\d -]+$/.test(typed) && !secret.passwords.has(field);
      const control = { ...described.control, digits: isNumber ? typed.replace(/\D/g, '').length : undefined };
      const secretFields = action === 'type' ? [secretField(field)] : undefined;
      return this.#send(event, { ...described, control }, action, MASK, { continues, secret: true, secretFields });
    }
    const options = field instanceof HTMLSelectElement ? [...field.selectedOptions] : undefined;
    const control = { ...described.control, digits: undefined, values: options?.map(({ value }) => value) };
    const value = options?.map(({ label }) => label).join(', ') ?? contentOf(field);
    this.#send(event, { ...described, control }, action, cut(value, MAX_VALUE), { continues });
  }
}

const isPage = (element: Element) => element === document.body || element === rootElement();

const secretField = (field: Element) => ({
  name: field.getAttribute('name') ?? '',
  value: contentOf(field).slice(0, MAX_VALUE),
});

/** What a form would put in the address, including values that the reviewer did not type. */
function secretsInForm(control: Element): StepRequest['secretFields'] {
  const form = (control as Partial<HTMLInputElement>).form;
  if (!(form instanceof HTMLFormElement) || form.matches('[method=post i]')) return undefined;
  // Hidden fields carry ordinary state, such as the page number.
  const fields = [...form.querySelectorAll('input[name]:read-write,textarea[name]')];
  const secrets = fields.filter((field) => contentOf(field) && secret.inValue(field));
  return secrets.length > 0 ? secrets.map(secretField) : undefined;
}

function focusOf(element: Element): Focus {
  if (element.matches(CHOSEN) || element.closest('select')) return 'choice';
  if (element.matches(CLICKED)) return 'button';
  if (element.matches('input')) return 'line';
  if (element.matches('textarea,:read-write')) return 'lines';
  return isPage(element) ? 'nothing' : 'other';
}

function contentOf(field: Element): string {
  const { files, value } = field as Partial<HTMLInputElement>;
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are elements
  return files ? [...files].map(({ name }) => name).join(', ') : (value ?? (field as HTMLElement).innerText.trimEnd());
}
