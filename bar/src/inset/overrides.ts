// Overrides styles with finished animations, which change how an element is drawn without touching its attributes or
// style sheets.

/** What to change on one element, by CSS property. */
export interface Change {
  set: Record<string, string>;
  /** Pixels to add to the page's own value. */
  add?: Record<string, number>;
}

/** Animations cannot override `!important`, so corrections.ts makes such a declaration add this custom property. */
export const addendOf = (property: string) => `--gloss-${property}`;
export const ADDABLE = ['top', 'bottom', 'margin-top', 'height', 'min-height', 'max-height', 'scroll-padding-top'];

export function registerAddends(): void {
  for (const property of ADDABLE) {
    CSS.registerProperty({ name: addendOf(property), syntax: '<length>', inherits: false, initialValue: '0px' });
  }
}

const keyOf = (property: string) =>
  property.startsWith('--') ? property : property.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

export function override(element: Element, { set, add = {} }: Change): Animation | undefined {
  const replaced: Keyframe = { offset: 1 };
  const added: Keyframe = { offset: 1, composite: 'add' };
  for (const [property, value] of Object.entries(set)) replaced[keyOf(property)] = value;
  for (const [property, pixels] of Object.entries(add)) {
    if (!pixels) continue;
    // The browser would reject a plain negative height before adding it, so wrap it in calc().
    if (!(property in set))
      added[keyOf(property)] = property.endsWith('height') ? `calc(0% + ${pixels}px)` : `${pixels}px`;
    // An unregistered custom property would be inherited, and restyle all descendants.
    if (ADDABLE.includes(property)) replaced[addendOf(property)] = `${pixels}px`;
  }
  if (Object.keys(replaced).length === 1 && Object.keys(added).length === 2) return undefined;
  const animation = element.animate([replaced, added], { fill: 'both', id: 'gloss' });
  animation.persist();
  animation.finish();
  return animation;
}

/** Runs `change`, and cancels the CSS transitions that it starts before the page gets their events. */
export function withoutTransitions(change: () => void): void {
  const running = new Set(document.getAnimations());
  change();
  for (const animation of document.getAnimations()) {
    if (animation instanceof CSSTransition && !running.has(animation)) animation.cancel();
  }
}
