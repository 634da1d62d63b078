import type { TextBox } from '../../host/host';
import { intercept } from '../../intercept';
import type { Note } from '../../protocol';
import type { Bar } from '../bar';
import { beside, overlap } from '../geometry';
import type { Model } from '../model';
import { subject } from './comment';
import { button, fill, h, moveTo, named, setText } from './dom';
import { acceptDrops, attachments, editor } from './editor';

const MIN_HEIGHT = 64;
const MAX_HEIGHT = 208;

const labelFor = ({ edits, pin }: Note) =>
  edits ? 'Edit this comment' : pin ? 'Comment on this element' : 'Say what is not fixed';

/** The box beside an element: for a new pin, an edit, or a comment that was not fixed. */
export function floatingBox(bar: Bar): HTMLElement {
  const { store, host, notes } = bar;
  const heading = h('div', 'subject');
  const field = h('div', 'field', attachments(bar, 'floating'));
  const add = button(host, 'primary', () => notes.add('floating'));
  const cancel = button(host, 'quiet', () => store.set({ floating: null }), 'Cancel');
  const footer = h('div', 'actions', h('span', 'hint', 'Shift+Enter for a new line'), cancel, add);
  const element = named(h('div', 'floating surface solid', heading, field, footer), 'dialog', 'Comment');
  element.hidden = true;
  acceptDrops(bar, element, 'floating');

  // A text box has one name for life and costs a frame, so each is made when it is first needed.
  const boxes = new Map<string, TextBox>();
  let box: TextBox | undefined;
  let headed: Note | undefined;

  function boxFor(note: Note) {
    const label = labelFor(note);
    const wanted = boxes.get(label) ?? editor(bar, 'floating', label, 'What should change?');
    if (!boxes.has(label)) field.prepend(wanted.element);
    boxes.set(label, wanted);
    for (const other of boxes.values()) other.element.hidden = other !== wanted;
    return wanted;
  }

  function close() {
    if (element.contains(host.root.activeElement) || box?.focused) store.set({ typing: null, focus: { on: 'strip' } });
    element.hidden = true;
  }

  function show(note: Note) {
    element.hidden = false;
    if (headed?.key !== note.key || headed.pin !== note.pin) {
      fill(heading, note.reopens && h('span', 'badge amber', 'Not fixed'), ...subject(note.pin));
      headed = note;
    }
    setText(add, note.edits ? 'Save' : 'Add');
    box = boxFor(note);
    if (box.value !== note.body) box.value = note.body;
    box.element.style.height = `${Math.max(MIN_HEIGHT, Math.min(box.contentHeight, MAX_HEIGHT))}px`;
  }

  function place({ floating, picked }: Model) {
    if (!floating) return;
    const target = picked && (picked.visible ?? picked.box);
    const size = { width: element.offsetWidth, height: element.offsetHeight };
    const point = beside(target, size.width, size.height);
    moveTo(element, point);
    element.classList.toggle('clear', !target || !overlap({ ...point, ...size }, target));
  }

  store.watch(['floating'], ({ floating }) => (floating ? show(floating) : close()));
  store.watch(['floating', 'picked'], place);
  store.watch(['typing'], ({ typing }) => field.classList.toggle('focused', typing === 'floating'));
  store.watch(['focus'], ({ focus, floating }) => focus?.on === 'floating' && floating && box?.focus());
  intercept(['resize'], () => place(store.now));
  return element;
}
