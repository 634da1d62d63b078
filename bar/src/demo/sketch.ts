function backgroundOf(element: Element | null): string {
  if (!element) return '#fff';
  const colour = getComputedStyle(element).backgroundColor;
  return colour === 'rgba(0, 0, 0, 0)' ? backgroundOf(element.parentElement) : colour;
}

/** A page cannot photograph itself, so this draws a likeness of an element, as a PNG in base64. */
export function sketch(element: Element, ink?: string): string {
  const { width, height } = element.getBoundingClientRect();
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, width * devicePixelRatio);
  canvas.height = Math.max(1, height * devicePixelRatio);
  const context = canvas.getContext('2d');
  if (context) {
    const { font, color } = getComputedStyle(element);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.fillStyle = backgroundOf(element);
    context.fillRect(0, 0, width, height);
    if (element instanceof HTMLImageElement) {
      context.filter = ink ? 'hue-rotate(140deg)' : 'none';
      context.drawImage(element, 0, 0, width, height);
    }
    context.font = font;
    context.fillStyle = ink ?? color;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillText(element.textContent.trim(), width / 2, height / 2, width);
  }
  return canvas.toDataURL().split(',')[1] ?? '';
}
