// The script of a tab's top frame.
import { remoteSession } from './driver/session';
import { connect } from './driver/wire';
import { createHost } from './host';
import { createInset } from './inset';
import { createSurface } from './page';
import { mountBar } from './ui';

const wire = /^https?:$/.test(location.protocol) && connect();
if (wire) {
  const host = createHost(wire);
  mountBar({
    host,
    session: remoteSession(wire),
    inset: createInset(wire),
    createSurface: (events) => createSurface(wire, events, host.owns),
  });
}
