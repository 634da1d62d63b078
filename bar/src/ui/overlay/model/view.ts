// The page's current view (size, device and colour scheme), and the view in which a comment was written.
import { shownView } from '../../../document';
import type { State, View } from '../../../protocol';

/** The page cannot detect the emulation, so the device and the custom width come from the state. */
export const currentView = ({ viewport, width }: State): View => ({
  ...shownView(),
  device: viewport === 'full' ? undefined : viewport,
  customWidth: width ? true : undefined,
});

export const isEmulated = ({ viewport, width }: State) => viewport !== 'full' || Boolean(width);

/** Whether the page now has the width and colour scheme of `view`. */
export function isCurrentView(view?: View): boolean {
  const now = shownView();
  return !view || (view.width === now.width && view.colorScheme === now.colorScheme);
}

/**
 * Whether the emulation settings already match `view`. The widths may still differ, if the reviewer has resized the
 * window.
 */
export function isLikeCurrentView(state: State, view?: View): boolean {
  const now = currentView(state);
  if (!view) return true;
  const isSameScreen = view.customWidth ? view.width === now.width : view.device === now.device && !now.customWidth;
  return isSameScreen && view.colorScheme === now.colorScheme;
}

/** An address without this page's origin. */
export const shortAddress = (url: string) =>
  url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
