// Detects a change of view that a pin's route does not show: in a frame, or through a hash such as #billing.
import { isGenerated } from '../../anchor/names';

/** A hash that matches no element in the page is treated as a router's view name. */
function viewOf({ hash }: URL): string {
  const name = hash.slice(1).split(/[?#]/)[0] ?? '';
  const isAnchor = name === 'top' || [name, unescaped(name)].some(isInPage);
  return isAnchor ? '' : name.replace(/^[!/]+|\/$/g, '');
}

const isInPage = (name: string) => !!document.getElementById(name) || document.getElementsByName(name).length > 0;

const unescaped = (text: string) => new URLSearchParams(`=${text}`).get('') ?? text;

/** The path without generated segments, such as the id that is new in each checkout's URL. */
const stablePath = ({ pathname }: URL) =>
  pathname
    .split('/')
    .filter((part) => part && !/^index\.html?$/.test(part) && !isGenerated(part))
    .join('/');

/** Whether this document now shows a different view than it did at `url`. */
export function showsAnotherView(url: string | undefined): boolean {
  if (!url || url === location.href) return false;
  const [then, now] = [URL.parse(url), new URL(location.href)];
  if (!then || !now.protocol.startsWith('http')) return false;
  return stablePath(then) !== stablePath(now) || (then.hash !== now.hash && viewOf(then) !== viewOf(now));
}
