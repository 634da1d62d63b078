// Draw: a pen and an arrow over the floating note's picture.
import { BarContext, type OverlayBar } from '../../overlay/context';
import type { DrawTool } from '../../overlay/control/tools';
import css from './draw.css';
import { DrawSheet } from './sheet';
import { createSketcher } from './sketcher';
import { DrawingThumbnail } from './thumbnail';

export function mountDraw(bar: OverlayBar): DrawTool {
  const { model, tools, host } = bar;
  const sketcher = createSketcher(bar);
  host.style(css);
  // The sheet would cover whatever else is opened.
  for (const opened of [model.panel, model.viewing])
    opened.subscribe((now) => {
      if (now && tools.loaded.value && tools.open.value === 'draw') tools.open.value = null;
    });

  return {
    Sheet: ({ note }) => (
      <BarContext.Provider value={bar}>
        <DrawSheet key={note.key} note={note} sketcher={sketcher} />
      </BarContext.Provider>
    ),
    Thumbnail: (props) => (
      <BarContext.Provider value={bar}>
        <DrawingThumbnail {...props} />
      </BarContext.Provider>
    ),
  };
}
