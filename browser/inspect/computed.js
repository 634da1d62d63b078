/**
 * The few computed styles that decide how an element looks, the most useful first. Default values are left out.
 * @param {Element} element
 * @returns {[string, string][]}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function computed(element) {
  const style = getComputedStyle(element);
  const typed = element.computedStyleMap();
  const isContainer = /flex|grid/.test(style.display);
  const hasText = Boolean(element.textContent?.trim()) || element.matches('input, textarea, select');

  /** Each property, what its default looks like, and whether it matters here. @type {[string, RegExp, boolean?][]} */
  const properties = [
    ['padding', /^0px$/],
    ['margin', /^0px$/, element !== document.documentElement],
    ['gap', /^(normal|0px)$/, isContainer],
    ['color', /^rgb\(0, 0, 0\)$/],
    ['background-color', /^rgba\(0, 0, 0, 0\)$/],
    ['font-size', /^16px$/, hasText],
    ['font-weight', /^400$/, hasText],
    ['display', /^(block|inline)$/],
    ['flex-direction', /^row$/, isContainer],
    ['width', /^auto$/],
    ['height', /^auto$/],
    ['border', /^0px/],
    ['border-radius', /^0px$/],
    ['line-height', /^normal$/, hasText],
    ['justify-content', /^normal$/, isContainer],
    ['align-items', /^normal$/, isContainer],
    ['grid-template-columns', /^none$/, isContainer],
    ['position', /^static$/],
    ['max-width', /^none$/],
    ['text-align', /^(start|left)$/, hasText],
    ['opacity', /^1$/],
    ['font-family', /^"?Times/, hasText],
  ];

  /** @param {string} name */
  function read(name) {
    // Report the specified size. The comment's bounding box already has the resulting size.
    if (name === 'width' || name === 'height') return `${typed.get(name) ?? ''}`;
    const value = style.getPropertyValue(name);
    return name === 'font-family' ? (value.split(',')[0] ?? '').replaceAll('"', '') : value;
  }

  return properties.flatMap(([name, usual, matters = true]) => {
    const value = matters ? read(name) : '';
    return value && !usual.test(value) ? [/** @type {[string, string]} */ ([name, value])] : [];
  });
}
