// The lazy part of the UI. It draws the status, panels, viewer, floating box and markers with Preact, and sends notes.
import { type ComponentChildren, render } from 'preact';
import type { TextBox } from '../../host/host';
import type { Bar, MountPoints, Overlay } from '../bar';
import { createEditor } from '../editor';
import { Viewer } from './changes/viewer';
import { Attachments } from './components/attachments';
import { GeneralSteps } from './components/steps';
import { BarContext, type OverlayBar } from './context';
import { captureAfterPictures } from './control/after-pictures';
import { captureBeforeHover } from './control/before-hover';
import { retryMissingCaptures } from './control/capture';
import { createChanges } from './control/changes';
import { createChoices } from './control/choices';
import { fitToScreen } from './control/fit-to-screen';
import { createFloatingNote } from './control/floating-note';
import { createFurtherElements } from './control/further-elements';
import { recordGeneralView } from './control/general-view';
import { createGuideControl } from './control/guide';
import { createOutbox } from './control/outbox';
import { createPictures } from './control/pictures';
import { createPins } from './control/pins';
import { refreshFontsWithDevice } from './control/refresh-fonts';
import { createThreads } from './control/threads';
import { createToolControl } from './control/tools';
import { createUndoStack } from './control/undo';
import { createWiden } from './control/widen';
import { createWidthField, type WidthField } from './control/width-field';
import { Corner } from './corner';
import { concernsOf } from './model/concerns';
import { OpenPanel } from './panels';
import { DrawingSheet } from './pins/drawing';
import { FloatingBox } from './pins/floating-box';
import { Markers } from './pins/markers';
import { Outlines } from './pins/outlines';
import { ReadyElsewhere } from './ready-elsewhere';
import { Status } from './status';
import changesStyle from './style/changes.css';
import comments from './style/comments.css';
import comparison from './style/comparison.css';
import controls from './style/controls.css';
import options from './style/options.css';
import panels from './style/panels.css';
import pinsStyle from './style/pins.css';
import rail from './style/rail.css';
import statusStyle from './style/status.css';
import stripStyle from './style/strip.css';
import widthStyle from './style/width.css';
import { Toasts } from './toasts';

export function mountOverlay(bar: Bar, mountPoints: MountPoints): Overlay {
  const tools = createToolControl(bar, (): OverlayBar => context);
  const outbox = createOutbox(bar, async (note) => tools.loaded.value?.prepare(note) ?? note);
  const floatingNote = createFloatingNote(bar, outbox);
  const undo = createUndoStack(bar);
  const threads = createThreads(bar, floatingNote, undo);
  const changes = createChanges(bar, threads);
  const further = createFurtherElements(bar);
  const guide = createGuideControl(bar);
  const pins = createPins(bar, floatingNote, further, threads, guide);
  let replyEditor: TextBox | undefined;
  let widthField: WidthField | undefined;
  const context: OverlayBar = {
    ...bar,
    changes,
    choices: createChoices(bar, changes, guide, undo),
    further,
    guide,
    pins,
    threads,
    tools,
    undo,
    widen: createWiden(bar, outbox, pins, tools),
    pictures: createPictures(bar.session),
    replyEditor: () => (replyEditor ??= createEditor(bar, 'floating', 'Reply', 'Write a reply')),
    widthField: () => (widthField ??= createWidthField(bar)),
  };
  const mount = (parent: HTMLElement, children: ComponentChildren) =>
    render(<BarContext.Provider value={context}>{children}</BarContext.Provider>, parent);

  fitToScreen(bar, changes.hasPending);
  refreshFontsWithDevice(bar);
  bar.host.style(
    controls +
      stripStyle +
      statusStyle +
      panels +
      comparison +
      comments +
      changesStyle +
      options +
      rail +
      pinsStyle +
      widthStyle,
  );
  mount(
    mountPoints.attachments,
    <>
      <Attachments slot="general" />
      <GeneralSteps />
    </>,
  );
  mount(
    mountPoints.status,
    <>
      <Status />
      <ReadyElsewhere />
    </>,
  );
  mount(
    mountPoints.dialogs,
    <>
      <Corner />
      <OpenPanel />
      <Viewer />
      <FloatingBox />
      <DrawingSheet />
    </>,
  );
  mount(mountPoints.toasts, <Toasts />);
  mount(
    mountPoints.pins,
    <>
      <Outlines />
      <Markers />
    </>,
  );
  recordGeneralView(bar);
  captureBeforeHover(bar, mountPoints.pins, tools.previewing);
  captureAfterPictures(bar);
  retryMissingCaptures(bar);

  return {
    outbox,
    pick: pins.pick,
    write: pins.write,
    hasConcerns: () => concernsOf(bar.model.state.value, threads.all.value).length > 0,
    putAside() {
      // Just after Enter the box is about to close anyway, so this Escape is meant to leave Select.
      const note = bar.model.floating.value;
      if (note && outbox.has(note.key)) bar.model.selecting.value = false;
      floatingNote.putAside();
    },
  };
}
