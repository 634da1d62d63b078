import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box } from '../../../protocol';
import { attachDropped, createEditor } from '../../editor';
import { CommentNumber, Subject, ViewBadges } from '../components/comment';
import { Conversation } from '../components/conversation';
import { NoteForm } from '../components/note-form';
import { useBar, useEvents, useRenderOn } from '../context';
import { beside, moveTo, overlap, toBar } from '../geometry';
import { isLikeCurrentView } from '../model/view';
import { ElementCount } from './element-count';

function place(element: HTMLElement, target: Box | null, barHeight: number, capturingPage: boolean) {
  const size = { width: element.offsetWidth, height: element.offsetHeight };
  const point = beside(target, size.width, size.height, barHeight);
  moveTo(element, point);
  element.classList.toggle('clear', !capturingPage && !(target && overlap({ ...point, ...size }, target)));
}

/**
 * The box beside an element: for a new pin, an edit, a comment that was not fixed, or a reply. It is hidden and never
 * removed, because its text box costs a frame.
 */
export function FloatingBox() {
  const bar = useBar();
  const { model, host, threads } = bar;
  const note = threads.replyPlace.value ? null : model.floating.value;
  const thread = note && threads.replyingTo.value;
  const picked = note && model.picked.value;
  const barHeight = model.barHeight.value;
  const capturingPage = model.capturingPage.value > 0;
  const [editor] = useState(() => createEditor(bar, 'floating', 'Comment', 'What should change?'));
  const ref = useEvents<HTMLDivElement>({ drop: attachDropped(bar, 'floating') });
  const [, setResizes] = useState(0);
  const wasOpen = useRef(false);
  useRenderOn('resize', note !== null);

  useLayoutEffect(() => {
    if (note && ref.current)
      place(ref.current, picked && toBar(picked.visible ?? picked.box), barHeight, capturingPage);
    if (!note && wasOpen.current && (editor.focused || ref.current?.contains(host.root.activeElement))) {
      model.typing.value = null;
      bar.focus(model.floating.peek() ? 'floating' : 'strip');
    }
    wasOpen.current = note !== null;
  });

  return (
    <div ref={ref} class="floating surface delays-shot" role="dialog" aria-label="Comment" hidden={!note}>
      <div class="subject">
        {note?.reopens && <span class="badge amber">Not fixed</span>}
        {thread && <CommentNumber id={thread.id} />}
        <Subject pin={(thread?.latest ?? note)?.pin} />
        {!thread && !isLikeCurrentView(model.state.value, note?.view) && <ViewBadges view={note?.view} />}
      </div>
      {thread && <Conversation thread={thread} brief={2} />}
      <NoteForm editor={editor} note={note} onResize={() => setResizes((count) => count + 1)} />
      <ElementCount />
    </div>
  );
}
