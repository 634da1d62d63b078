/** A hash that a router reads: `#/cart`, `#!cart`, `#users/7`, `#tab=2`. Any other is a place in the page. */
const HASH_ROUTE = /^!|[/=]/;
/** Parameters that say how someone arrived, not where. */
const INCIDENTAL = /^(utm_.*|fbclid|gclid|_)$/;

/** The same for every URL of one page, and different for every other page. */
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
