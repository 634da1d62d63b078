import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isMac } from '../../../page/shortcuts';
import type { Box, Note } from '../../../protocol';
import { attachDropped, createEditor } from '../../editor';
import { Attachments } from '../components/attachments';
import { Button } from '../components/button';
import { Subject } from '../components/comment';
import { useBar, useEvents, useRenderOn } from '../context';
import { beside, moveTo, overlap, toBar } from '../geometry';
import { ElementCount } from './element-count';

const MIN_HEIGHT = 64;
const MAX_HEIGHT = 208;

const labelFor = ({ edits, pin }: Note) =>
  edits ? 'Edit this comment' : pin ? 'Comment on this element' : 'Say what is not fixed';

function place(element: HTMLElement, target: Box | null, barHeight: number, capturingPage: boolean) {
  const size = { width: element.offsetWidth, height: element.offsetHeight };
  const point = beside(target, size.width, size.height, barHeight);
  moveTo(element, point);
  element.classList.toggle('clear', !capturingPage && !(target && overlap({ ...point, ...size }, target)));
}

/**
 * The box beside an element: for a new pin, an edit, or a comment that was not fixed. It is hidden and never removed,
 * because its text box costs a frame.
 */
export function FloatingBox() {
  const bar = useBar();
  const { model, host, notes } = bar;
  const note = model.floating.value;
  const picked = note && model.picked.value;
  const barHeight = model.barHeight.value;
  const request = model.focusRequest.value;
  const capturingPage = model.capturingPage.value > 0;
  const [editor] = useState(() => createEditor(bar, 'floating', 'Comment', 'What should change?'));
  const ref = useEvents<HTMLDivElement>({ drop: attachDropped(bar, 'floating') });
  const field = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => field.current?.prepend(editor.element), [editor]);
  useRenderOn('resize', note !== null);

  useLayoutEffect(() => {
    if (note) {
      editor.label = labelFor(note);
      editor.value = note.body;
      editor.element.style.height = `${Math.max(MIN_HEIGHT, Math.min(editor.contentHeight, MAX_HEIGHT))}px`;
    } else if (editor.focused || ref.current?.contains(host.root.activeElement)) {
      model.typing.value = null;
      bar.focus('strip');
    }
  }, [note, editor, ref, bar, host, model]);

  useLayoutEffect(() => {
    if (note && ref.current)
      place(ref.current, picked && toBar(picked.visible ?? picked.box), barHeight, capturingPage);
  });

  useLayoutEffect(() => {
    if (request?.on === 'floating' && model.floating.peek()) editor.focus(request.caret);
  }, [request, editor, model]);

  return (
    <div ref={ref} class="floating surface delays-shot" role="dialog" aria-label="Comment" hidden={!note}>
      <div class="subject">
        {note?.reopens && <span class="badge amber">Not fixed</span>}
        <Subject pin={note?.pin} />
      </div>
      <div class={model.typing.value === 'floating' ? 'field focused' : 'field'}>
        <div ref={field} />
        <Attachments slot="floating" />
      </div>
      <div class="actions">
        <span class="hint">{isMac() ? '⇧ Return' : 'Shift+Enter'} for a new line</span>
        <Button class="quiet" onClick={() => (model.floating.value = null)}>
          Cancel
        </Button>
        <Button class="primary" onClick={() => notes.add('floating')}>
          {note?.edits ? 'Save' : 'Add'}
        </Button>
      </div>
      <ElementCount />
    </div>
  );
}
