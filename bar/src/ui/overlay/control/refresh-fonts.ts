import type { Core } from '../../bar';

/**
 * On Linux a font's metrics depend on the pixel ratio, and a page keeps the fonts that it has when a device is chosen.
 * Its text would then be one pixel off compared with a fresh load, which would count as a change in every After.
 */
export function refreshFontsWithDevice({ intercept }: Core): void {
  // Device emulation may have started before this script loaded.
  let ratio = navigator.maxTouchPoints > 0 ? 0 : devicePixelRatio;
  function refresh() {
    if (ratio === devicePixelRatio) return;
    ratio = devicePixelRatio;
    // Adding any font face makes the browser resolve all fonts again.
    const face = new FontFace('gloss', 'local(gloss)');
    document.fonts.add(face).delete(face);
  }
  refresh();
  intercept(['resize'], refresh);
}
