// A view transition animates a snapshot of the whole page, which would include the bar. Giving the bar its own
// transition name puts it in a separate snapshot, which we do not animate.
import { intercept } from '../intercept';

const NAME = 'gloss-bar';
/** The old snapshot is shown only until the new document has drawn its own bar. */
const HOLD_STILL =
  `::view-transition-group(${NAME}){z-index:2147483647!important}` +
  `::view-transition-group(${NAME}),::view-transition-image-pair(${NAME}),::view-transition-old(${NAME}),::view-transition-new(${NAME}){animation:none!important}` +
  `::view-transition-old(${NAME}):not(:only-child){display:none!important}`;

export function excludeFromViewTransitions(stage: Element): void {
  // A name set in a shadow root's style sheet is scoped to that root. A name set by an animation is global.
  stage.animate({ viewTransitionName: NAME }, { fill: 'forwards' });

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(HOLD_STILL);
  // Add the sheet only to pages that use view transitions.
  intercept(['animationstart'], ({ pseudoElement }) => {
    const sheets = document.adoptedStyleSheets;
    if (pseudoElement?.includes(NAME) && !sheets.includes(sheet)) sheets.push(sheet);
  });
}
