import { rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { intercept, onNewRoot } from '../intercept';
import { BAR_HEIGHT } from '../protocol';
import { insertUnnoticed, move, takesChildren, watchMountPoints } from './mount-point';
import { watchOcclusion } from './occlusion';
import type { Shell } from './shell';

/** Without this limit, a page whose MutationObserver undoes each of our moves would hang the tab. */
const MAX_MOVES_A_FRAME = 20;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;

/** Keeps the bar in the document, on top and interactive. Calls `onMounted` whenever the bar may have moved. */
export function mount({ element, root, stage }: Shell, driver: Driver, onMounted: () => void): void {
  const mountPoints = watchMountPoints(driver, () => remount(true));
  const observer = new MutationObserver(() => remount(false));
  // Only our own modal dialog keeps the bar interactive when <html> is inert or a video is fullscreen.
  const modal = Object.assign(document.createElement('dialog'), { id: 'modal', ariaLabel: 'Gloss' });
  modal.setAttribute('closedby', 'none');
  let moves = 0;
  let pointerInBar = false;

  function remount(raise: boolean) {
    const html = rootElement();
    if (!(html instanceof HTMLElement) || moves > MAX_MOVES_A_FRAME) return;
    if (moves++ === 0) {
      requestAnimationFrame(() => {
        const refused = moves > MAX_MOVES_A_FRAME;
        moves = 0;
        if (refused) remount(true);
      });
    }

    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    const wanted = mountPoints.current();
    const mountPoint = takesChildren(wanted) ? wanted : html;
    if (mountPoint === html) {
      // Insert after the body, because some scripts assume that the root's first child is the head.
      if (element.parentNode !== html || element.nextElementSibling?.matches('head,body')) move(element, html);
    } else if (element.parentNode !== (mountPoint.shadowRoot ?? mountPoint)) insertUnnoticed(mountPoint, element);

    setModal(mountPoint === html && (html.inert || (pointerInBar && wanted !== html)));
    if (raise) stage.togglePopover(false);
    stage.togglePopover(true);
    watchAncestors(mountPoint);
    onMounted();
  }

  function setModal(wanted: boolean) {
    if (wanted === modal.matches(':modal')) return;
    move(stage, root);
    modal.close();
    modal.remove();
    if (!wanted) return;
    root.appendChild(modal).showModal();
    move(stage, modal);
    stage.togglePopover(false);
  }

  function watchAncestors(mountPoint: Element) {
    observer.disconnect();
    observer.observe(element, { attributes: true });
    for (let node: Node | null = element.parentNode; node; node = node.parentNode ?? (node as ShadowRoot).host) {
      observer.observe(node, { childList: true, attributeFilter: ['inert', 'open'] });
    }
    mountPoint.addEventListener('toggle', onToggle);
  }
  const onToggle = () => remount(false);

  // Our modal makes a fullscreen video inert, so open it only when the pointer reaches the bar, and close it when the
  // reviewer moves on to the page.
  intercept(['pointermove', 'pointerdown'], ({ isTrusted, type, clientY }) => {
    if (!isTrusted || (!pointerInBar && takesChildren(document.fullscreenElement ?? element))) return;
    const typing = type === 'pointermove' && root.activeElement?.parentElement?.matches('.text-box');
    const now =
      clientY * Math.min(visualViewport?.scale ?? 1, 1) < BAR_HEIGHT ||
      (pointerInBar && (typing || element.matches(':hover')));
    if (now === pointerInBar) return;
    pointerInBar = now;
    remount(true);
  });

  let retry: number | undefined;
  async function raiseUntilVisible(delay: number) {
    retry = setTimeout(raiseUntilVisible, delay, Math.min(delay * 2, LAST_RETRY_MS));
    await mountPoints.refresh();
    remount(true);
  }
  watchOcclusion(stage, (covered) => {
    clearTimeout(retry);
    if (covered) void raiseUntilVisible(FIRST_RETRY_MS);
  });

  // Wait until the inset has been applied, because each step of applying it would restyle the bar.
  onNewRoot(() => queueMicrotask(() => remount(true)));
}
