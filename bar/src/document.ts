// What most parts ask of the page's document.

/** Its type hides that it is null before the first tag is parsed, and after `document.open`. */
export const rootElement = () => document.documentElement;

export const isParsed = () => document.readyState !== 'loading';
export const isLoaded = () => document.readyState === 'complete';

/** Whether `attachShadow` accepts it. A shadow root on any other element is the browser's own. */
export const acceptsShadowRoot = ({ localName }: Element) =>
  /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/.test(localName);

/** On a device, the screen, if the page is laid out wider than that. */
export const deviceScreen = () =>
  navigator.maxTouchPoints > 0 && innerWidth > screen.width && visualViewport && visualViewport.scale <= 1
    ? visualViewport
    : null;

/** How the page is shown. On a device the size is the screen's, however wide the page is laid out. */
export function shownView() {
  const { width = innerWidth, height = innerHeight, scale = 1 } = deviceScreen() ?? {};
  const colorScheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  return { width: Math.round(width * scale), height: Math.round(height * scale), colorScheme } as const;
}

/** The part of the viewport that is on screen: all of it, unless the reviewer has pinched to zoom or it is a device's. */
export function viewportBox() {
  const { offsetLeft: x = 0, offsetTop: y = 0, scale = 1, width = 0, height = 0 } = globalThis.visualViewport ?? {};
  const zoom = Math.max(scale, 1);
  return navigator.maxTouchPoints > 0
    ? { x, y, width, height }
    : { x, y, width: innerWidth / zoom, height: innerHeight / zoom };
}
