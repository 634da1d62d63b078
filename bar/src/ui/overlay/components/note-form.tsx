import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TextBox } from '../../../host/host';
import type { Note, State } from '../../../protocol';
import { attachDropped } from '../../editor';
import { isEdit } from '../../model/note';
import { findComment } from '../../model/review';
import { useBar, useEvents } from '../context';
import { numberOf } from '../model/thread';
import { NoteDrawing } from '../pins/drawing';
import { ToolRow } from '../pins/tool-row';
import { Attachments } from './attachments';
import { Button } from './button';
import { Steps } from './steps';

const MIN_HEIGHT = 46;
const MAX_HEIGHT = 208;

function labelFor(state: State, note: Note, thread?: string) {
  if (isEdit(state, note)) return 'Edit this comment';
  if (note.replyTo) return `Reply to comment ${numberOf(thread ?? note.replyTo)}`;
  if (note.pin) return 'Comment on this element';
  return note.reopens ? 'Say what is not fixed' : 'Comment on the page';
}

interface NoteFormProps {
  editor: TextBox;
  /** The floating note, if this form is the one that shows it. */
  note: Note | null;
  onResize?(): void;
  /** Goes between the text box and the steps. */
  children?: ComponentChildren;
}

/** A text box for the floating note, with its pictures, its steps and its buttons. */
export function NoteForm({ editor, note, onResize, children }: NoteFormProps) {
  const bar = useBar();
  const { model, notes, threads, focus } = bar;
  const request = model.focusRequest.value;
  const ref = useEvents<HTMLDivElement>({ drop: attachDropped(bar, 'floating'), click: () => true });
  const field = useRef<HTMLDivElement>(null);
  const state = model.state.value;
  const label = note && labelFor(state, note, threads.replyingTo.value?.id);
  const shown = useRef(note);
  shown.current = note;

  useLayoutEffect(() => field.current?.prepend(editor.element), [editor]);
  useLayoutEffect(() => {
    if (!note || !label) return;
    editor.label = label;
    editor.value = note.body;
    editor.element.style.height = `${Math.max(MIN_HEIGHT, Math.min(editor.contentHeight, MAX_HEIGHT))}px`;
  }, [note, label, editor]);
  useLayoutEffect(() => {
    if (request?.on === 'floating' && shown.current) editor.focus(request.caret);
  }, [request, editor]);

  const original = findComment(state, note?.edits);
  const editing = note && isEdit(state, note);
  return (
    <div ref={ref} class="note-form">
      <div class={model.typing.value === 'floating' && editor.focused ? 'field focused' : 'field'}>
        <div ref={field} />
        {note && <Attachments slot="floating" />}
        {note && <NoteDrawing note={note} />}
      </div>
      {children}
      {note && (
        <Steps
          steps={(original ?? state).steps}
          removeFrom={editing ? note.edits : original ? undefined : ''}
          onRemove={() => focus('floating')}
          onToggle={onResize}
        />
      )}
      <div class="actions">
        <span class="hint cut">You can paste a picture</span>
        <Button class="quiet" onClick={() => (model.floating.value = null)}>
          Cancel
        </Button>
        <Button class="primary" onClick={() => notes.add('floating')}>
          {editing ? 'Save' : 'Add'}
        </Button>
      </div>
    </div>
  );
}

/** The form for a reply, under its thread. When it closes, the focus moves to its nearest focusable ancestor. */
export function ReplyForm() {
  const { model, host, replyEditor } = useBar();
  const note = model.floating.value;
  const ref = useRef<HTMLDivElement>(null);
  const request = model.focusRequest.value;

  useLayoutEffect(() => {
    if (request?.on === 'floating') ref.current?.scrollIntoView({ block: 'nearest', container: 'nearest' } as never);
  }, [request]);
  useLayoutEffect(() => {
    const form = ref.current;
    return () => {
      const around = form?.parentElement?.closest<HTMLElement>('[tabindex]');
      if (around && form?.contains(host.root.activeElement)) host.focus(around);
    };
  }, [host]);

  return (
    <div ref={ref} class="reply-form">
      <NoteForm editor={replyEditor()} note={note}>
        {note && <ToolRow note={note} onResize={() => {}} />}
      </NoteForm>
    </div>
  );
}
