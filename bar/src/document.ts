// Shared helpers for reading the page's document.

/** Despite its type, the result is null before the first tag is parsed and after `document.open`. */
export const rootElement = () => document.documentElement;

export const isParsed = () => document.readyState !== 'loading';
export const isLoaded = () => document.readyState === 'complete';

/** Whether `attachShadow` accepts the element. A shadow root on any other element belongs to the browser. */
export const acceptsShadowRoot = ({ localName }: Element) =>
  /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/.test(localName);

/** The visual viewport of an emulated device, if the page is laid out wider than its screen. Otherwise null. */
export const deviceScreen = () =>
  navigator.maxTouchPoints > 0 && innerWidth > screen.width && visualViewport && visualViewport.scale <= 1
    ? visualViewport
    : null;

/** The page's size and colour scheme. On an emulated device this is the screen's size, even if the layout is wider. */
export function shownView() {
  const { width = innerWidth, height = innerHeight, scale = 1 } = deviceScreen() ?? {};
  const colorScheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  return { width: Math.round(width * scale), height: Math.round(height * scale), colorScheme } as const;
}

/** The part of the viewport that is on screen. That is all of it, except with pinch zoom or on an emulated device. */
export function viewportBox() {
  const { offsetLeft: x = 0, offsetTop: y = 0, scale = 1, width = 0, height = 0 } = globalThis.visualViewport ?? {};
  const zoom = Math.max(scale, 1);
  return navigator.maxTouchPoints > 0
    ? { x, y, width, height }
    : { x, y, width: innerWidth / zoom, height: innerHeight / zoom };
}
