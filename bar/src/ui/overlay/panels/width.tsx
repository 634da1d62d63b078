import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';

/** The menu's field for any width, and the page's own breakpoints. */
export function WidthChoice() {
  const { model, surface, widthField, warn } = useBar();
  const { box, focused, error, choose } = widthField();
  const { width } = model.state.value;
  const field = useRef<HTMLDivElement>(null);
  const [breakpoints, setBreakpoints] = useState<number[]>();

  useLayoutEffect(() => {
    field.current?.append(box.element);
    box.value = error.value = '';
    focused.value = false;
    surface.breakpoints().then(setBreakpoints, warn);
  }, [box, error, focused, surface, warn]);

  return (
    <div class="width">
      <div class="item">
        <Icon path={icons.width} />
        <span class="cut">
          Width
          {width && <span class="hint">{` · ${width} px`}</span>}
        </span>
        <div ref={field} class={focused.value ? 'field focused' : 'field'} />
        <span class="hint">px</span>
      </div>
      {/* Always one line high, so that the items below do not move when the breakpoints arrive. */}
      {error.value ? (
        <p class="breakpoints hint amber" role="alert">
          {error.value}
        </p>
      ) : (
        // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form, and brings a layout of its own.
        <div class="breakpoints hint" role="group" aria-label="The page’s breakpoints">
          {breakpoints?.length === 0 && 'This page has no breakpoints'}
          {breakpoints?.map((one) => (
            <Button
              key={one}
              class="small"
              title={`A breakpoint of this page: ${one} px`}
              aria-pressed={one === width}
              onClick={() => choose(one)}
            >
              {one}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
