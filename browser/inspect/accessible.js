/**
 * Approximates the role and name of an element in a large document, using only the common rules. Returns null in a
 * smaller document.
 * @param {Element} element
 * @returns {{ role: string, name: string } | null}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function accessible(element) {
  const LARGE = 10_000;
  if (!element.ownerDocument.getElementsByTagName('*').item(LARGE)) return null;

  const ROLES = {
    button: 'button, input:is([type=button], [type=submit], [type=reset], [type=image])',
    link: 'a[href]',
    heading: 'h1, h2, h3, h4, h5, h6',
    checkbox: 'input[type=checkbox]',
    radio: 'input[type=radio]',
    combobox: 'select:not([multiple], [size]), input[list]',
    textbox: 'textarea, input:is(:not([type]), [type=text], [type=email], [type=tel], [type=url])',
    image: 'img:not([alt=""])',
    paragraph: 'p',
    list: 'ul, ol',
    listitem: 'li',
    navigation: 'nav',
    dialog: 'dialog',
  };
  const NAMED_BY_CONTENT = /^(button|link|heading|checkbox|radio|switch|tab|menuitem\w*|option|treeitem|tooltip)$/;

  const role =
    element.role?.trim().split(/\s+/)[0] || Object.entries(ROLES).find(([, tags]) => element.matches(tags))?.[0] || '';
  const textOf = (/** @type {Iterable<Element> | null | undefined} */ parts) =>
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of a name.
    [...(parts ?? [])].map((part) => (part instanceof HTMLElement ? part.innerText : part.textContent)).join(' ');
  const names = [
    textOf(element.ariaLabelledByElements),
    element.ariaLabel,
    textOf(/** @type {Partial<HTMLInputElement>} */ (element).labels),
    element.getAttribute('alt'),
    role === 'button' && element.matches('input') ? element.getAttribute('value') : '',
    NAMED_BY_CONTENT.test(role) ? textOf([element]) : '',
    element.getAttribute('title'),
    element.getAttribute('placeholder'),
  ];
  return { role, name: names.map((name) => name?.replace(/\s+/g, ' ').trim()).find(Boolean) ?? '' };
}
