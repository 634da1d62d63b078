// The Adjust tool.
import { useLayoutEffect } from 'preact/hooks';
import type { OverlayBar } from '../../overlay/context';
import type { PanelProps } from '../../overlay/control/tools';
import type { Adjustments } from './adjustments';
import { createField, type Field, FieldView } from './field';
import { useFocusOnOpen } from './focus';
import type { PreviewControl } from './preview';
import { Remark } from './remark';
import { Chip, Swatches } from './swatches';
import { isColour, nudged } from './values';

const ONE_LINE = 'textarea{padding:0 7px;border-width:4px 0;font-size:12px;white-space:pre;direction:ltr}';
const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

export function createAdjust(bar: OverlayBar, preview: PreviewControl, adjustments: Adjustments) {
  const fields = new Map<string, Field>();

  function onKeydown(property: string, { key, shiftKey }: KeyboardEvent): boolean {
    // Ignore Enter if a value is invalid. The line under the fields already shows the error.
    if (key === 'Enter') return shiftKey || Boolean(adjustments.error.value);
    const steps = (STEPS[key] ?? 0) * (shiftKey ? 10 : 1);
    if (!steps) return false;
    const text =
      nudged(property, adjustments.textOf(property), steps) ?? nudged(property, adjustments.valueOf(property), steps);
    if (text) adjustments.type(property, text);
    return true;
  }

  function fieldFor(property: string): Field {
    const field: Field =
      fields.get(property) ??
      createField(bar, {
        label: property,
        css: ONE_LINE,
        onInput: (text) => adjustments.type(property, text),
        onKeydown: (event) => onKeydown(property, event),
        // As in an ordinary input, typing after Tab replaces the value.
        onFocus: () => adjustments.adjustmentOf(property) || adjustments.errorOf(property) || field.select(),
      });
    fields.set(property, field);
    return field;
  }

  function Row({ property, onResize }: { property: string; onResize(): void }) {
    const field = fieldFor(property);
    const hasSwatches = isColour(property) && adjustments.swatches.value.length > 0;
    const state = adjustments.errorOf(property) ? 'invalid' : adjustments.adjustmentOf(property) ? 'changed' : '';
    function choose(name: string) {
      adjustments.type(property, name);
      field.box.focus();
    }
    return (
      <>
        <div class={`labelled ${state}${hasSwatches ? ' starts-row' : ''}`}>
          <span aria-hidden="true">{property}</span>
          <FieldView field={field} text={adjustments.textOf(property)} class="value">
            {isColour(property) && <Chip colour={adjustments.valueOf(property)} />}
          </FieldView>
        </div>
        {hasSwatches && (
          <Swatches property={property} adjustments={adjustments} onChoose={choose} onResize={onResize} />
        )}
      </>
    );
  }

  return function Adjust({ onResize }: PanelProps) {
    const [id, identity] = [preview.foundId.value, preview.identity.value];
    const properties = adjustments.isRead.value ? adjustments.properties.value : undefined;

    useLayoutEffect(() => void adjustments.read(id).catch(bar.warn), [id, identity]);
    useLayoutEffect(onResize, [properties?.length]);
    useFocusOnOpen(bar, properties?.[0] ? fieldFor(properties[0]) : undefined);

    if (!properties) return null;
    if (properties.length === 0) return <p class="hint remark">Go to the element to adjust its styles.</p>;
    return (
      <div class="tool-panel">
        <div class="adjust">
          {properties.map((property) => (
            <Row key={property} property={property} onResize={onResize} />
          ))}
        </div>
        <Remark preview={preview} hint="↑ and ↓ change a number, by 10 with Shift." error={adjustments.error.value} />
      </div>
    );
  };
}
