// Chromium reports a colour in a transition as oklab(), even at the transition's end, however the colour was written.

const COLOUR = /\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g;

function asPixel(colour: string): string {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return colour;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return canvas.getImageData(0, 0, 1, 1).data.join();
}

/** Whether two computed values differ only in how their colours are written. */
export const isRespelt = (from: string, to: string) =>
  (from + to).includes('oklab(') && from.replace(COLOUR, asPixel) === to.replace(COLOUR, asPixel);

/** Whether two colours paint the same pixel, apart from rounding. */
export function isSameColour(a: string, b: string): boolean {
  const [first = [], second = []] = [a, b].map((colour) => asPixel(colour).split(',').map(Number));
  return first.every((channel, i) => Math.abs(channel - (second[i] ?? Number.NaN)) <= 1);
}

function asRGB(colour: string): string {
  if (colour === 'rgba(0, 0, 0, 0)') return 'transparent';
  if (colour.startsWith('rgb')) return colour;
  // Painted without its alpha, which would round the other channels.
  const [, alpha] = /\/ ([\d.]+)\)/.exec(colour) ?? [];
  const channels = asPixel(colour.replace(/ \/ [\d.]+/, ''))
    .split(',')
    .slice(0, 3)
    .join(', ');
  return alpha ? `rgba(${channels}, ${alpha})` : `rgb(${channels})`;
}

/** A computed value as a person would write it: its colours in rgb(), and its lengths to two decimals at most. */
export const readable = (value: string) =>
  value
    .replace(COLOUR, asRGB)
    .replace(/(?<![\w.])\d+\.\d{3,}(?![\ds])/g, (figure) => `${Number(Number(figure).toFixed(2))}`);
