// The real bar with no supervisor behind it, for design work. docs/demo.md lists the query flags.
import { createHost } from '../host';
import { createInset } from '../inset';
import { createSurface } from '../page';
import { mountBar } from '../ui';
import { mountOverlay } from '../ui/overlay';
import { mountTools } from '../ui/tools';
import { createDriver } from './driver';
import { pose } from './pose';
import { seed } from './seed';
import { DemoSession } from './session';

const flags = new URLSearchParams(location.search);
const driver = createDriver();
const session = new DemoSession(driver);
const host = createHost(driver);
const bar = mountBar({
  session,
  host,
  inset: createInset(driver),
  createSurface: (events) => createSurface(driver, events, host.owns),
  loadOverlay: async () => ({ mountOverlay }),
  loadTools: async () => ({ mountTools }),
});

addEventListener('load', () => {
  seed(session, flags);
  void pose(bar, flags);
});
