// The strip's elements are made once and bound to signals. Preact would not fit the main script's budget.
import { computed } from '@preact/signals-core';
import type { Core } from '../bar';
import type { PanelName } from '../model/model';

/** Properties to set. A function is evaluated now, and again whenever a signal that it reads changes. */
type Bindings<E> = { [K in keyof E]?: E[K] | (() => E[K]) };
type Child = Node | string;

export function bind<E extends Element>(element: E, bindings: Bindings<E>): E {
  for (const [name, value] of Object.entries(bindings)) {
    const set = (result: unknown) => Reflect.set(element, name, result);
    if (typeof value === 'function') computed(value as () => unknown).subscribe(set);
    else set(value);
  }
  return element;
}

/** Makes an element. Strings become text, never markup. */
export function create<K extends keyof HTMLElementTagNameMap>(tag: K, className = '', ...children: Child[]) {
  // Pass the namespace, because the page may be an XML document.
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', tag) as HTMLElementTagNameMap[K];
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function icon(path: string): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', path);
  return svg;
}

export function button({ host }: Core, className: string, onClick: (event: MouseEvent) => void, ...children: Child[]) {
  const element = create('button', className, ...children);
  host.on(element, 'click', (event) => {
    onClick(event);
    return true;
  });
  return element;
}

export const iconButton = (core: Core, name: string, path: string, onClick: () => void) =>
  bind(button(core, 'quiet square', onClick, icon(path)), { ariaLabel: name, title: name });

/** A button that opens and closes a panel. */
export function panelButton(core: Core, name: PanelName, className: string, ...children: Child[]): HTMLButtonElement {
  const { panel, viewing } = core.model;
  function toggle() {
    viewing.value = null;
    panel.value = panel.value === name ? null : name;
  }
  return bind(button(core, className, toggle, ...children), { ariaExpanded: () => `${panel.value === name}` });
}
