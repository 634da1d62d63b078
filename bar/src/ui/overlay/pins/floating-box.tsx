import { useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { attachDropped, createEditor } from '../../editor';
import { CommentNumber, Subject, ViewBadges } from '../components/comment';
import { Conversation } from '../components/conversation';
import { NoteForm } from '../components/note-form';
import { useBar, useEvents, useRenderOn } from '../context';
import { beside, moveTo, roomBeside, toBar } from '../geometry';
import { ownsElements } from '../model/elements';
import { isLikeCurrentView } from '../model/view';
import { Ancestors } from './ancestors';
import { ElementCount } from './element-count';
import { ToolRow } from './tool-row';

/**
 * The box beside an element: for a new pin, an edit, a comment that was not fixed, or a reply. It is hidden instead of
 * removed, because its text box needs its own iframe.
 */
export function FloatingBox() {
  const bar = useBar();
  const { model, host, threads, tools } = bar;
  const note = threads.replyShownIn.value ? null : model.floating.value;
  const thread = note && threads.replyingTo.value;
  const picked = note && model.picked.value;
  const isDrawing = tools.open.value === 'draw' && tools.loaded.value !== null;
  const barHeight = model.barHeight.value;
  const [editor] = useState(() => createEditor(bar, 'floating', 'Comment', 'What should change?'));
  const ref = useEvents<HTMLDivElement>({ drop: attachDropped(bar, 'floating') });
  const [, setResizes] = useState(0);
  const onResize = () => setResizes((count) => count + 1);
  const wasOpen = useRef(false);
  // Read before this render removes the tools, one of which may have the focus.
  const hadFocus = ref.current?.contains(host.root.activeElement);
  useRenderOn('resize', note !== null);

  // The box or the panel is on top, whichever was opened or typed in last.
  const [behind, setBehind] = useState(false);
  useSignalEffect(() => setBehind(model.panel.value !== null));
  useSignalEffect(() => {
    if (model.focusRequest.value?.on === 'floating') setBehind(false);
  });
  useSignalEffect(() => {
    if (model.typing.value === 'floating') setBehind(false);
  });

  useLayoutEffect(() => {
    // Do not move the box while the pointer is on the ancestors, or the next click would land on the page.
    if (note && ref.current && !ref.current.querySelector('.ancestors:hover')) {
      const [box, target] = [ref.current, picked && toBar(picked.visible ?? picked.box)];
      box.style.maxHeight = `${roomBeside(target, box.offsetWidth, barHeight)}px`;
      moveTo(box, beside(target, box.offsetWidth, box.offsetHeight, barHeight));
    }
    if (!note && wasOpen.current && (editor.focused || hadFocus)) {
      model.typing.value = null;
      bar.focus(model.floating.peek() ? 'floating' : 'strip');
    }
    wasOpen.current = note !== null;
  });

  return (
    <div
      ref={ref}
      class={`floating surface delays-shot${behind ? ' behind' : ''}${isDrawing ? ' under-drawing' : ''}`}
      role="dialog"
      aria-label="Comment"
      hidden={!note}
    >
      {note && ownsElements(note) && <Ancestors note={note} />}
      <div class="subject">
        {note?.reopens && <span class="badge amber">Not fixed</span>}
        {thread && <CommentNumber id={thread.id} />}
        <Subject pin={(thread?.latest ?? note)?.pin} />
        {!thread && !isLikeCurrentView(model.state.value, note?.view) && <ViewBadges view={note?.view} />}
      </div>
      {thread && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <div class="scroll" tabIndex={0}>
          <Conversation thread={thread} brief={2} />
        </div>
      )}
      <NoteForm editor={editor} note={note} onResize={onResize}>
        {note && <ToolRow note={note} onResize={onResize} />}
      </NoteForm>
      <ElementCount />
    </div>
  );
}
