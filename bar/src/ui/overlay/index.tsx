// The lazy part of the UI: panels, the viewer, the floating box and markers, drawn with Preact, and the sending of notes.
import { type ComponentChildren, render } from 'preact';
import type { Bar, MountPoints, Overlay } from '../bar';
import { Attachments } from './components/attachments';
import { BarContext, type OverlayBar } from './context';
import { captureAfterPictures } from './control/after-pictures';
import { createFloatingNote } from './control/floating-note';
import { createOutbox } from './control/outbox';
import { createPictures } from './control/pictures';
import { createPins } from './control/pins';
import { OpenPanel } from './panels';
import { Viewer } from './panels/viewer';
import { FloatingBox } from './pins/floating-box';
import { Markers } from './pins/markers';
import { Outlines } from './pins/outlines';
import { StatusActions } from './status-actions';
import comments from './style/comments.css';
import controls from './style/controls.css';
import panels from './style/panels.css';
import pinsStyle from './style/pins.css';

export function mountOverlay(bar: Bar, mountPoints: MountPoints): Overlay {
  const outbox = createOutbox(bar);
  const floatingNote = createFloatingNote(bar, outbox);
  const pins = createPins(bar, floatingNote);
  const context: OverlayBar = { ...bar, pins, pictures: createPictures(bar.session) };
  const mount = (parent: HTMLElement, children: ComponentChildren) =>
    render(<BarContext.Provider value={context}>{children}</BarContext.Provider>, parent);

  bar.host.style(controls + panels + comments + pinsStyle);
  mount(mountPoints.attachments, <Attachments slot="general" />);
  mount(mountPoints.statusActions, <StatusActions />);
  mount(
    mountPoints.dialogs,
    <>
      <OpenPanel />
      <Viewer />
      <FloatingBox />
    </>,
  );
  mount(
    mountPoints.pins,
    <>
      <Outlines />
      <Markers />
    </>,
  );
  captureAfterPictures(bar);

  return {
    outbox,
    pick: pins.pick,
    write: pins.write,
    putAside: floatingNote.putAside,
  };
}
