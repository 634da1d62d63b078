// The script for the top frame of a page copy. It draws and records nothing, and only replays the way to a comment.

import { startChildFrame } from './child-frame';
import { connect } from './driver/wire';
import { ChildFrames } from './page/frames/child-frames';
import type { Picker } from './page/picker/picker';

const ignore = () => {};

function startTopFrame() {
  const driver = connect();
  if (!driver) return;
  const frames = new ChildFrames(driver, { hello: ignore, report: ignore });
  let picker: Promise<Picker> | undefined;
  driver.onReplay(async (name, params) => {
    picker ??= driver.load<{ Picker: typeof Picker }>('picker').then(
      ({ Picker: Fetched }) =>
        new Fetched(
          driver,
          () => false,
          frames,
          ignore,
          [],
          () => false,
        ),
    );
    return (await picker).call(name, params);
  });
}

if (window === top) startTopFrame();
else startChildFrame();
