// Chooses the element that the bar is mounted in. Outside a modal or fullscreen element the bar would be inert, and
// outside an open popover a click on the bar would dismiss that popover.
import { acceptsShadowRoot, rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { intercept } from '../intercept';

const LIGHT_DISMISSED = ':popover-open:not([popover=manual i]),dialog[open][closedby=any i]';
const CHILDLESS = 'video,audio,canvas,img,iframe,object,embed,svg,input,textarea,select';

export interface MountPoints {
  /** The element that the bar must be inside now. */
  current(): Element;
  /** Asks the driver which elements are open inside shadow roots, because their events do not reach the window. */
  refresh(): Promise<void>;
}

export function watchMountPoints(driver: Driver, onChange: () => void): MountPoints {
  /** The dialogs, popovers and fullscreen elements that the page has opened, oldest first. */
  let opened: Element[] = [];

  intercept(['beforetoggle', 'toggle', 'fullscreenchange'], ({ target, isTrusted, type }) => {
    if (!isTrusted || !(target instanceof Element) || target.localName === 'details') return;
    if (type !== 'toggle') opened = [...opened.filter((other) => other !== target && isOpen(other)), target];
    queueMicrotask(onChange);
  });

  return {
    current() {
      const open = opened.filter(isOpen);
      const modal = open.findLast((element) => element.matches('dialog:modal')) ?? open.findLast(isFullscreen);
      // A popover outside the modal is inert itself.
      const menu = open.findLast((element) => element.matches(LIGHT_DISMISSED) && (!modal || encloses(modal, element)));
      return menu ?? modal ?? rootElement();
    },
    async refresh() {
      // If the request fails, keep the list that was built from events.
      const { nodes } = await driver.ask('topLayer').catch(() => ({ nodes: [] as Node[] }));
      const layered = nodes.filter((node) => node instanceof Element).filter(belongsToPage);
      opened = [...opened.filter((element) => !layered.includes(element)), ...layered];
    },
  };
}

/** False for the browser's own popups, such as a select's list. Using their shadow roots can crash the renderer. */
function belongsToPage(element: Element): boolean {
  const root = element.getRootNode();
  return !(root instanceof ShadowRoot) || acceptsShadowRoot(root.host);
}

const isOpen = (element: Element) => element.isConnected && element.matches(':modal,:popover-open,dialog[open]');
const isFullscreen = (element: Element) => element.matches(':modal');

/** Whether children of `element` would be drawn. */
export const takesChildren = (element: Element) => !element.matches(CHILDLESS);

function encloses(ancestor: Element, element: Element): boolean {
  let node: Node | null = element;
  while (node && node !== ancestor)
    node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host;
  return node === ancestor;
}

/** Moves `node`, keeping its focus and its frames' documents where the browser can. */
export function move(node: Element, parent: ParentNode, before: Node | null = null): void {
  try {
    parent.moveBefore(node, before);
  } catch {
    parent.insertBefore(node, before);
  }
}

/** Inserts `element` at a position that does not change the layout through selectors such as `:last-child`. */
export function insertUnnoticed(mountPoint: Element, element: Element): void {
  const parent = mountPoint.shadowRoot ?? mountPoint;
  const siblings = [...parent.children].filter((child) => child !== element);
  const layout = () => JSON.stringify([mountPoint, ...siblings].map((one) => one.getBoundingClientRect()));
  const undisturbed = layout();
  for (const before of [null, siblings.at(-1), siblings[0], null]) {
    move(element, parent, before);
    if (layout() === undisturbed) return;
  }
}
