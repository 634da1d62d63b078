// Finished animations change how an element is drawn, and leave its attributes and its sheets alone.

/** What to change on one element, by CSS property. */
export interface Change {
  set: Record<string, string>;
  /** In px, on top of what the page says. */
  add?: Record<string, number>;
}

/** An animation loses to `!important`, so such a declaration is made to add the property named here: see corrections.ts. */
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
    // A plain negative height would be refused before it was added to anything.
    if (!(property in set))
      added[keyOf(property)] = property.endsWith('height') ? `calc(0% + ${pixels}px)` : `${pixels}px`;
    // One that is not registered would be inherited, and restyle everything below.
    if (ADDABLE.includes(property)) replaced[addendOf(property)] = `${pixels}px`;
  }
  if (Object.keys(replaced).length === 1 && Object.keys(added).length === 2) return undefined;
  const animation = element.animate([replaced, added], { fill: 'both', id: 'gloss' });
  animation.persist();
  animation.finish();
  return animation;
}

/** Makes a change, and cancels the page's transitions that it sets off, before the page hears of them. */
export function withoutTransitions(change: () => void): void {
  const running = new Set(document.getAnimations());
  change();
  for (const animation of document.getAnimations()) {
    if (animation instanceof CSSTransition && !running.has(animation)) animation.cancel();
  }
}
