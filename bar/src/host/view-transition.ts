// A view transition animates a picture of the whole page, and would carry the bar off in it. With a name of its own the
// bar is pictured apart, and that picture is held still.
import { intercept } from '../intercept';

const NAME = 'gloss-bar';
/** The old picture stays only while a new document has not drawn its own bar. */
const HOLD_STILL =
  `::view-transition-group(${NAME}){z-index:2147483647!important}` +
  `::view-transition-group(${NAME}),::view-transition-image-pair(${NAME}),::view-transition-old(${NAME}),::view-transition-new(${NAME}){animation:none!important}` +
  `::view-transition-old(${NAME}):not(:only-child){display:none!important}`;

export function excludeFromViewTransitions(stage: Element): void {
  // A name from a shadow root's style sheet would count only inside that root. One from an animation counts everywhere.
  stage.animate({ viewTransitionName: NAME }, { fill: 'forwards' });

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(HOLD_STILL);
  // Only pages that have transitions are given the sheet.
  intercept(['animationstart'], ({ pseudoElement }) => {
    const sheets = document.adoptedStyleSheets;
    if (pseudoElement?.includes(NAME) && !sheets.includes(sheet)) sheets.push(sheet);
  });
}
