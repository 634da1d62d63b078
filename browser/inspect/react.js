/**
 * React 18 and 19. With `depth`, it returns the function of that site's owner instead of the sites.
 * @param {Element} element
 * @param {Describe} [_describe]
 * @param {number} [depth]
 * @returns {Site[] | ReactType | undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function react(element, _describe, depth) {
  const MAX_SITES = 24;
  const MAX_FRAMES = 3;
  const SMALL_PAGE = 3000;

  const ownerOf = (/** @type {ReactNode} */ node) => node._debugOwner ?? node.owner;
  const typeOf = (/** @type {ReactNode} */ node) => (typeof node.type === 'string' ? undefined : node.type);
  /** @type {(type?: ReactType) => ReactType | undefined} */
  const unwrap = (type) => (typeof type === 'object' && type ? unwrap(type.render ?? type.type) : type);
  /** @param {ReactNode} node */
  const nameOf = (node) => node.name ?? typeOf(node)?.displayName ?? unwrap(typeOf(node))?.name;

  /** @param {ReactNode} node */
  function functionOf(node) {
    const type = typeOf(node);
    if (!type || node.name || type.displayName) return undefined;
    // React gives a simple memo's fiber the inner function as its type.
    return typeof (node.elementType ?? type) === 'object' ? 'wrapped' : 'plain';
  }

  /** @param {ReactNode} node */
  function stackOf(node) {
    const text = (node._debugStack ?? node.debugStack)?.stack;
    if (typeof text !== 'string') return undefined;
    // The first two lines are the message and React's own jsxDEV.
    const frames = text.split('\n').slice(2);
    const bottom = frames.findIndex((frame) => /react.stack.bottom.frame/.test(frame));
    // After 10,000 elements in a row, React gives each further element the same placeholder stack.
    if (frames[0]?.includes('UnknownOwner')) return [];
    // An empty stack from the server means library code or, on a large page only, that placeholder.
    if (bottom === 0 && ownerOf(node)?.env && document.getElementsByTagName('*').length < SMALL_PAGE) return undefined;
    return frames.slice(0, bottom < 0 ? MAX_FRAMES : Math.min(bottom, MAX_FRAMES)).map((frame) => frame.slice(0, 800));
  }

  /**
   * React keeps two copies of each fiber and alternates between them. Returns the copy that is on screen.
   * @type {(fiber: ReactNode) => ReactNode | undefined}
   */
  function onScreen(fiber) {
    if (!fiber.return) return fiber.stateNode?.current;
    let child = onScreen(fiber.return)?.child;
    while (child && child !== fiber && child !== fiber.alternate) child = child.sibling;
    return child ?? undefined;
  }

  /**
   * After a hot update, only one of a fiber's two copies has React 18's new position. That is the copy on screen,
   * provided that it received new props. Otherwise this returns only the file.
   * @type {(fiber: ReactNode) => Partial<DebugSource> | null | undefined}
   */
  function sourceOf(fiber) {
    const { _debugSource: source, alternate: other } = fiber;
    if (!source || !other || JSON.stringify(source) === JSON.stringify(other._debugSource)) return source;
    return fiber.memoizedProps === other.memoizedProps ? { fileName: source.fileName } : onScreen(fiber)?._debugSource;
  }

  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  /** @type {ReactNode | null | undefined} */
  let node = key && Reflect.get(element, key);
  if (!node || !('_debugOwner' in node)) return undefined;

  /** @type {Site[]} */
  const sites = [];
  for (; node && sites.length < MAX_SITES; node = ownerOf(node)) {
    const owner = ownerOf(node);
    if (sites.length === depth) return owner ? unwrap(typeOf(owner)) : undefined;
    const source = sourceOf(node);
    sites.push({
      tag: element.localName,
      owner: owner ? nameOf(owner) : undefined,
      function: owner ? functionOf(owner) : undefined,
      file: source?.fileName,
      line: source?.lineNumber,
      column: source?.columnNumber,
      stack: stackOf(node),
    });
  }
  return sites;
}
