// A colour that is in a transition is given as oklab(), even at its end, and however it was written.

const COLOUR = /\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g;

function asPixel(colour: string): string {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return colour;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return canvas.getImageData(0, 0, 1, 1).data.join();
}

/** Whether two computed values differ only in that way. */
export const isRespelt = (from: string, to: string) =>
  (from + to).includes('oklab(') && from.replace(COLOUR, asPixel) === to.replace(COLOUR, asPixel);
