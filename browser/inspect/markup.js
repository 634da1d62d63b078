/**
 * A short excerpt of an element's markup, without secrets, generated attributes or the bar.
 * @param {Element} picked
 * @param {ReturnType<typeof import('./secret.js').secretRule>} secret
 * @returns {{ html: string, nameIsTainted: boolean }}
 */
// biome-ignore lint/correctness/noUnusedVariables: DevTools calls it.
function markup(picked, secret) {
  const LENGTH = 220;
  const VALUE_LENGTH = 60;
  const CLASS_LENGTH = 60;
  // Keep all of the picked element's classes, because with utility CSS they are what the agent edits.
  const OWN_CLASS_LENGTH = 1000;
  const allowance = LENGTH + Math.min(picked.getAttribute('class')?.length ?? 0, OWN_CLASS_LENGTH);
  const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  // These elements contain code, graphics, or text that the user typed.
  const OPAQUE = /^(script|style|template|noscript|svg|textarea)$/;
  const GENERATED = /^(data-v-[0-9a-f]{8}|data-astro-(cid|source)-.*|_ng(content|host)-.*)$/;

  /** @type {(text: string, length: number) => string} */
  const cut = (text, length) => (text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text);

  /** @type {(name: string, value: string, classLength: number) => string} */
  function show(name, value, classLength) {
    const holdsSecretKey = value.match(/["']?[\w-]+["']\s*:/g)?.some((key) => secret.isName(key));
    if (secret.isName(name) || holdsSecretKey) return '***';
    if (name === 'class') return cut(value, classLength);
    // Mask before truncating, because a truncated secret cannot be recognised.
    const masked = (name === 'value' ? secret.maskTyped : secret.mask)(value, VALUE_LENGTH);
    return cut(masked.replace(/\/\/[^\s/?#]+@/g, '//***@'), VALUE_LENGTH);
  }

  /** @param {Element} element */
  function startTag(element) {
    let tag = `<${element.localName}`;
    const rank = (/** @type {Attr} */ { name }) => Number(name !== 'id' && name !== 'class');
    for (const { name, value } of [...element.attributes].sort((a, b) => rank(a) - rank(b))) {
      if (GENERATED.test(name) || (/value|content/i.test(name) && secret.inValue(element))) continue;
      const shown = show(name, value, element === picked ? OWN_CLASS_LENGTH : CLASS_LENGTH);
      const attribute = value ? ` ${name}="${shown.replaceAll('"', '&quot;')}"` : ` ${name}`;
      if (tag.length + attribute.length > (element === picked ? allowance : LENGTH)) return `${tag} …>`;
      tag += attribute;
    }
    return `${tag}>`;
  }

  /** @type {(element: Element, room: number) => string} */
  function excerpt(element, room) {
    const start = startTag(element);
    if (VOID.test(element.localName)) return start;
    const end = `</${element.localName}>`;
    const isLeftOut = OPAQUE.test(element.localName) || secret.inText(element) || secret.isEcho(element);
    if (isLeftOut) return start + (element.firstChild ? '…' : '') + end;
    return start + contents(element, room - start.length - end.length) + end;
  }

  /** @type {(parent: Element, room: number) => string} */
  function contents(parent, room) {
    let html = '';
    for (const child of parent.childNodes) {
      const left = room - html.length;
      if (child instanceof Text) {
        const text = secret.mask(child.data.replace(/\s+/g, ' '), allowance).replaceAll('<', '&lt;');
        if (text.length > left) return html + cut(text, Math.max(left, 0));
        html += text;
      } else if (child instanceof Element && child.localName !== 'gloss-bar') {
        const part = left > 0 && excerpt(child, left);
        if (!part || part.length > left + 1) return `${html}…`;
        html += part;
      }
      if (html.length > room) return child.nextSibling ? `${html}…` : html;
    }
    return html.trim();
  }

  /** Whether the accessible name may include text from the bar, or the content of a secret field. */
  function nameIsTainted() {
    const labelledBy = picked.ariaLabelledByElements ?? [];
    if (!labelledBy.length && picked.ariaLabel) return false;
    const labels = /** @type {Partial<HTMLInputElement>} */ (picked).labels ?? [];
    return (labelledBy.length ? labelledBy : [picked, ...labels])
      .flatMap((part) => [part, ...part.querySelectorAll(':not([type=hidden])')])
      .filter((part) => part !== picked || !part.matches('input, textarea'))
      .some((part) => part.localName === 'gloss-bar' || secret.inText(part));
  }

  return { html: excerpt(picked, allowance), nameIsTainted: nameIsTainted() };
}
