import type { Host } from '../../host/host';
import type { Point } from '../geometry';
import { type IconName, icon } from './icons';

export type Child = Node | string | false | null | undefined;

const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

/** Makes an element. Strings become text, never markup. */
export function h<K extends keyof HTMLElementTagNameMap>(tag: K, className = '', ...children: Child[]) {
  // With its namespace, because the page may be an XML document.
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', tag) as HTMLElementTagNameMap[K];
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** Gives an element its role and accessible name. */
export function named<E extends Element>(element: E, role: string, name: string): E {
  element.role = role;
  element.ariaLabel = name;
  return element;
}

/** Leaves equal text alone, so that it stays selected and is not announced again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function moveTo(element: HTMLElement, { x, y }: Point): void {
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
}

export function button(host: Host, className: string, onClick: (event: MouseEvent) => unknown, ...children: Child[]) {
  const element = h('button', className, ...children);
  host.on(element, 'click', (event) => {
    if (!element.disabled) onClick(event);
    return true;
  });
  return element;
}

export function iconButton(host: Host, name: string, picture: IconName, onClick: (event: MouseEvent) => unknown) {
  const element = button(host, 'quiet square', onClick, icon(picture));
  element.ariaLabel = element.title = name;
  return element;
}

export interface Row {
  key: string;
  /** All that the row shows: it is built again when this changes. */
  shows: unknown;
  build(): Element;
}

/** Gives a function that makes `parent`'s children match some rows, and touches only those that differ. */
export function keyed(parent: Element): (rows: Row[]) => void {
  let built = new Map<string, Element>();
  return (rows) => {
    const next = new Map<string, Element>();
    for (const { key, shows, build } of rows) {
      const identity = JSON.stringify([key, shows]);
      next.set(identity, built.get(identity) ?? build());
    }
    for (const [identity, element] of built) if (!next.has(identity)) element.remove();
    let cursor = parent.firstElementChild;
    for (const element of next.values()) {
      if (element === cursor) cursor = element.nextElementSibling;
      else parent.insertBefore(element, cursor);
    }
    built = next;
  };
}
