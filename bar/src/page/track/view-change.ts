// Tells one view from another where a pin's route does not: in a frame, and under a hash such as #billing.
import { isGenerated } from '../../anchor/names';

/** A hash that leads to nothing in the page is a router's. */
function viewOf({ hash }: URL): string {
  const name = hash.slice(1).split(/[?#]/)[0] ?? '';
  const isPlace = name === 'top' || [name, unescaped(name)].some(isInPage);
  return isPlace ? '' : name.replace(/^[!/]+|\/$/g, '');
}

const isInPage = (name: string) => !!document.getElementById(name) || document.getElementsByName(name).length > 0;

const unescaped = (text: string) => new URLSearchParams(`=${text}`).get('') ?? text;

/** A checkout's address has a new id in it each time. */
const stablePath = ({ pathname }: URL) =>
  pathname
    .split('/')
    .filter((part) => part && !/^index\.html?$/.test(part) && !isGenerated(part))
    .join('/');

/** Whether this document shows another view than it did at `url`. */
export function showsAnotherView(url: string | undefined): boolean {
  if (!url || url === location.href) return false;
  const [then, now] = [URL.parse(url), new URL(location.href)];
  if (!then || !now.protocol.startsWith('http')) return false;
  return stablePath(then) !== stablePath(now) || (then.hash !== now.hash && viewOf(then) !== viewOf(now));
}
