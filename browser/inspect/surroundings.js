/**
 * Collects what a search of the project's files needs to know about an element, whatever its framework.
 * @param {Element} element
 * @param {Describe} describe
 * @returns {{ target: ElementTree, page: string, served: string[] }}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function surroundings(element, describe) {
  const served = [...document.querySelectorAll('style[data-vite-dev-id]')]
    .map((style) => style.getAttribute('data-vite-dev-id')?.split('?')[0] ?? '')
    .filter((file) => !file.includes('/node_modules/'));
  return { target: describe.inPage(element), page: location.pathname, served: served.slice(0, 3) };
}
