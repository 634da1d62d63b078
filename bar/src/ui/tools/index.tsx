// The comment box's tools. They are a lazy script, which takes Preact from the overlay.
import { BarContext, type OverlayBar } from '../overlay/context';
import type { Tools } from '../overlay/control/tools';
import { mountDraw } from './draw';
import { mountWanted } from './wanted';

export function mountTools(bar: OverlayBar): Tools {
  const { EditText, Adjust, prepare } = mountWanted(bar);
  return {
    prepare,
    draw: mountDraw(bar),
    // This script has its own copy of the context, so the overlay's provider does not reach its components.
    Panel: (props) => (
      <BarContext.Provider value={bar}>
        {props.tool === 'text' && <EditText {...props} />}
        {props.tool === 'adjust' && <Adjust {...props} />}
      </BarContext.Provider>
    ),
  };
}
