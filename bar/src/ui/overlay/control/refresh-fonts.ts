import type { Core } from '../../bar';

/**
 * On Linux a font's metrics depend on the pixel ratio, and a page keeps the fonts that it has when a device is chosen.
 * Its text would then lie a pixel off from a fresh load's, which would count as a change in every After.
 */
export function refreshFontsWithDevice({ intercept }: Core): void {
  // The device may have come before this script.
  let ratio = navigator.maxTouchPoints > 0 ? 0 : devicePixelRatio;
  function refresh() {
    if (ratio === devicePixelRatio) return;
    ratio = devicePixelRatio;
    // Any new face makes the browser look all fonts up again.
    const face = new FontFace('gloss', 'local(gloss)');
    document.fonts.add(face).delete(face);
  }
  refresh();
  intercept(['resize'], refresh);
}
