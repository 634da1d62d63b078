// How the page is shown, and how it was when a comment was written.
import type { View } from '../../../protocol';

const [WIDEST_PHONE, WIDEST_TABLET] = [640, 900];

export const currentView = (): View => ({
  width: innerWidth,
  height: innerHeight,
  colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
});

export const deviceOf = ({ width }: View) =>
  width <= WIDEST_PHONE ? 'phone' : width <= WIDEST_TABLET ? 'tablet' : 'full';

/** Whether a picture taken now would be of that view. */
export function isCurrentView(view?: View): boolean {
  const now = currentView();
  return !view || (view.width === now.width && view.colorScheme === now.colorScheme);
}

/** Whether the reviewer is as near to that view as the menu can bring them. Their window may have been resized since. */
export function isLikeCurrentView(view?: View): boolean {
  const now = currentView();
  return !view || (deviceOf(view) === deviceOf(now) && view.colorScheme === now.colorScheme);
}

/** An address without this page's origin. */
export const shortAddress = (url: string) =>
  url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
