/** Matches a hash route: `#/cart`, `#!cart`, `#users/7`, `#tab=2`. Any other hash is a link within the page. */
const HASH_ROUTE = /^!|[/=]/;
/** Tracking and cache-busting parameters, which do not identify the page. */
const INCIDENTAL = /^(utm_.*|fbclid|gclid|_)$/;

/** Returns a key that is the same for every URL of one page, and different for every other page. */
export function routeOf(href: string): string {
  const url = URL.parse(href);
  if (!url) return href;
  const query = [...url.searchParams].filter(([name]) => !INCIDENTAL.test(name)).sort();
  const hash = url.hash.split('#')[1] ?? '';
  const trim = (path: string) => path.replace(/\/(index\.html?)?$/, '');
  return JSON.stringify([
    url.origin,
    trim(url.pathname),
    query,
    HASH_ROUTE.test(hash) ? trim(hash.replace(/^!/, '')) : '',
  ]);
}
