import { rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { intercept, onNewRoot } from '../intercept';
import { BAR_HEIGHT } from '../protocol';
import { move, slipInto, takesChildren, watchBerths } from './mount-point';
import { watchCover } from './occlusion';
import type { Shell } from './shell';

/** A page that undoes our every move from an observer of its own would otherwise hang the tab. */
const MAX_MOVES_A_FRAME = 20;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;

/** Keeps the bar in the document, above everything and able to take input. Calls `onDocked` after it may have moved. */
export function dock({ element, root, stage }: Shell, driver: Driver, onDocked: () => void): void {
  const berths = watchBerths(driver, () => settle(true));
  const observer = new MutationObserver(() => settle(false));
  // A modal dialog of our own is the only way out of an inert <html>, or past a fullscreen video.
  const shelter = Object.assign(document.createElement('dialog'), { id: 'shelter', ariaLabel: 'Gloss' });
  shelter.setAttribute('closedby', 'none');
  let moves = 0;
  let summoned = false;

  function settle(raise: boolean) {
    const html = rootElement();
    if (!(html instanceof HTMLElement) || moves > MAX_MOVES_A_FRAME) return;
    if (moves++ === 0) {
      requestAnimationFrame(() => {
        const refused = moves > MAX_MOVES_A_FRAME;
        moves = 0;
        if (refused) settle(true);
      });
    }

    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    const wanted = berths.current();
    const berth = takesChildren(wanted) ? wanted : html;
    if (berth === html) {
      // After the body, because scripts take the root's first child for the head.
      if (element.parentNode !== html || element.nextElementSibling?.matches('head,body')) move(element, html);
    } else if (element.parentNode !== (berth.shadowRoot ?? berth)) slipInto(berth, element);

    setSheltered(berth === html && (html.inert || (summoned && wanted !== html)));
    if (raise) stage.togglePopover(false);
    stage.togglePopover(true);
    watchFooting(berth);
    onDocked();
  }

  function setSheltered(sheltered: boolean) {
    if (sheltered === shelter.matches(':modal')) return;
    move(stage, root);
    shelter.close();
    shelter.remove();
    if (!sheltered) return;
    root.appendChild(shelter).showModal();
    move(stage, shelter);
    stage.togglePopover(false);
  }

  function watchFooting(berth: Element) {
    observer.disconnect();
    observer.observe(element, { attributes: true });
    for (let node: Node | null = element.parentNode; node; node = node.parentNode ?? (node as ShadowRoot).host) {
      observer.observe(node, { childList: true, attributeFilter: ['inert', 'open'] });
    }
    berth.addEventListener('toggle', onBerthToggle);
  }
  const onBerthToggle = () => settle(false);

  // The shelter makes the video inert, so it stands only from when the pointer reaches the bar until a press elsewhere.
  intercept(['pointermove', 'pointerdown'], ({ isTrusted, type, clientY }) => {
    if (!isTrusted || (!summoned && takesChildren(document.fullscreenElement ?? element))) return;
    const typing = type === 'pointermove' && root.activeElement?.parentElement?.matches('.text-box');
    const now = clientY < BAR_HEIGHT || (summoned && (typing || element.matches(':hover')));
    if (now === summoned) return;
    summoned = now;
    settle(true);
  });

  let retry: number | undefined;
  async function surface(delay: number) {
    retry = setTimeout(surface, delay, Math.min(delay * 2, LAST_RETRY_MS));
    await berths.refresh();
    settle(true);
  }
  watchCover(stage, (covered) => {
    clearTimeout(retry);
    if (covered) void surface(FIRST_RETRY_MS);
  });

  // After the page has made room, each step of which would restyle the bar.
  onNewRoot(() => queueMicrotask(() => settle(true)));
}
