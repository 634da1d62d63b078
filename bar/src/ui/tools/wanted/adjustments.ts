// The text in the Adjust tool's fields, and the adjustments that result from it.
import { batch, computed, signal } from '@preact/signals';
import { readable } from '../../../page/appearance/colours';
import type { ElementStyles } from '../../../page/surface';
import { shownWith } from '../../model/note';
import type { OverlayBar } from '../../overlay/context';
import type { PreviewControl } from './preview';
import { type Context, displayed, parseValue, swatchesOf } from './values';

export const PROPERTIES = [
  'font-size',
  'font-weight',
  'color',
  'background-color',
  'padding',
  'margin',
  'gap',
  'border-radius',
];

export type Adjustments = ReturnType<typeof createAdjustments>;

export function createAdjustments({ model, host, notes }: OverlayBar, preview: PreviewControl) {
  /** The element's styles: undefined until they have been read, and null if the element is not on the page. */
  const styles = signal<ElementStyles | null | undefined>(undefined);
  /** By property, the text of each field that the reviewer has changed. */
  const typed = signal<Record<string, string>>({});
  preview.identity.subscribe(() => {
    styles.value = undefined;
    typed.value = {};
  });

  const probe = host.layer.appendChild(Object.assign(document.createElement('i'), { hidden: true }));
  function colourOf(text: string) {
    // These values would be resolved against the bar instead of the page.
    if (!CSS.supports('color', text) || /var\(|currentcolor|inherit|initial|unset|revert/.test(text)) return undefined;
    Object.assign(probe.style, { color: text, colorScheme: styles.peek()?.colorScheme ?? '' });
    return readable(getComputedStyle(probe).color);
  }
  const context = computed((): Context => {
    const { fontSizes = { own: 16, parent: 16, root: 16 }, variables = {} } = styles.value ?? {};
    return { fontSizes, variables, colourOf };
  });

  const adjustments = computed(() => model.floating.value?.shown?.adjustments ?? []);
  const adjustmentOf = (property: string) => adjustments.value.find((one) => one.property === property);
  const originalOf = (property: string) => styles.value?.values[property] ?? adjustmentOf(property)?.from;

  /** Null for a text that asks for no change. */
  function parse(property: string, text: string) {
    const from = originalOf(property) ?? '';
    if (!text.trim() || text.trim() === from) return null;
    const [parsed, original] = [parseValue(property, text, context.value), parseValue(property, from, context.value)];
    return 'to' in parsed && 'to' in original && parsed.to === original.to ? null : parsed;
  }

  function errorOf(property: string) {
    const parsed = parse(property, typed.value[property] ?? '');
    return parsed && 'error' in parsed ? parsed.error : undefined;
  }

  return {
    isRead: computed(() => styles.value !== undefined),
    properties: computed(() => PROPERTIES.filter(originalOf)),
    swatches: computed(() => swatchesOf(context.value)),
    error: computed(() => PROPERTIES.map(errorOf).find(Boolean)),
    adjustmentOf,
    errorOf,
    valueOf: (property: string) => adjustmentOf(property)?.to ?? originalOf(property) ?? '',

    textOf(property: string): string {
      const { variable, to } = adjustmentOf(property) ?? {};
      return typed.value[property] ?? variable ?? displayed(to ?? originalOf(property) ?? '');
    },

    /** An invalid text stays in its field, and leaves the adjustment as it was. */
    type(property: string, text: string) {
      const [note, from, parsed] = [model.floating.value, originalOf(property), parse(property, text)];
      batch(() => {
        typed.value = { ...typed.value, [property]: text };
        if (!note || !from || (parsed && 'error' in parsed)) return;
        const changed = parsed ? { property, from, ...parsed } : [];
        const all = PROPERTIES.flatMap((one) => (one === property ? changed : (adjustmentOf(one) ?? [])));
        notes.change(note.key, { shown: shownWith(note, { adjustments: all.length > 0 ? all : undefined }) });
      });
    },

    async read(id: string | null) {
      const identity = preview.identity.peek();
      const read = id ? await preview.readStyles(id) : null;
      if (identity === preview.identity.peek()) styles.value = read ?? styles.peek() ?? null;
    },
  };
}
