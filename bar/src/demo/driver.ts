import type { Driver } from '../driver/driver';
import { CrossOriginRules } from '../inset/cross-origin';
import { Picker } from '../page/picker/picker';
import { Recorder } from '../page/record/recorder';
import type { Handle } from '../protocol';

export interface DemoDriver extends Driver {
  held(handle: Handle): Node | undefined;
}

/** A driver that uses only page APIs, so it cannot see into closed shadow roots or talk to frames. */
export function createDriver(): DemoDriver {
  const held: WeakRef<Node>[] = [];
  return {
    ask: async (service) => ({
      value: null,
      nodes: service === 'topLayer' ? [...document.querySelectorAll(':modal, :popover-open')] : [],
    }),
    load: async <Exports>() => ({ CrossOriginRules, Picker, Recorder }) as Exports,
    hold: (node) => ({ frame: 'top', key: `${held.push(new WeakRef(node)) - 1}` }),
    held: ({ key }) => held[Number(key)]?.deref(),
    recordStep() {},
    onReplay() {},
    toParent() {},
    toChild() {},
    onParent() {},
    onChild() {},
  };
}
