// The script for every frame in the tab's main process. Only the top frame gets the bar.
import { batch, computed, effect, Signal, signal, untracked } from '@preact/signals-core';
import { startChildFrame } from './child-frame';
import { remoteSession } from './driver/session';
import { connect } from './driver/wire';
import { createHost } from './host';
import { createInset } from './inset';
import { createSurface } from './page';
import { keepScroll } from './page/keep-scroll';
import { mountBar } from './ui';

function startTopFrame() {
  // The supervisor sets the flag on the browser's error page for a web page that did not load.
  const wire = (/^https?:$/.test(location.protocol) || Object.hasOwn(globalThis, 'glossLoadFailed')) && connect();
  if (!wire) return;
  const host = createHost(wire);
  const session = remoteSession(wire);
  let isCodeChanging = false;
  session.onState(
    ({ outdated, phase }) => (isCodeChanging = !!outdated || phase === 'submitted' || phase === 'working'),
  );
  keepScroll(host.owns, () => isCodeChanging);
  mountBar({
    host,
    session,
    inset: createInset(wire),
    createSurface: (events) => createSurface(wire, events, host.owns),
    // Signals are tracked only by the library instance that created them, so the overlay must use this instance.
    loadOverlay: () =>
      wire.load('overlay', { '@preact/signals-core': { batch, computed, effect, Signal, signal, untracked } }),
    loadTools: (shared) => wire.load('tools', shared),
  });
}

if (window === top) startTopFrame();
else startChildFrame();
