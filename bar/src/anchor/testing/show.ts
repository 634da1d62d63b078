// Puts a test's markup in the document, in Chromium or in happy-dom.

// Node 20 lacks it.
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((groups, item, i) => {
    const key = keyOf(item, i);
    return groups.set(key, [...(groups.get(key) ?? []), item]);
  }, new Map());

/** Shows `html`, and returns the element with the attribute `it`. Removes that attribute, so pins cannot use it. */
export function show(html: string): Element | undefined {
  document.body.innerHTML = html;
  const roots: ParentNode[] = [document];
  for (const template of document.querySelectorAll<HTMLTemplateElement>('template[shadowrootmode]')) {
    const root = (template.parentElement as Element).attachShadow({ mode: 'open' });
    root.append(template.content);
    template.remove();
    roots.push(root);
  }
  const [it] = roots.flatMap((root) => root.querySelector('[it]') ?? []);
  it?.removeAttribute('it');
  return it;
}
