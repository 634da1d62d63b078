import css from './host.css';

/** The bar's own elements, outermost first. */
export interface Shell {
  /** `<gloss-bar>`, the only one of these elements that the page can see. */
  element: HTMLElement;
  root: ShadowRoot;
  /** The popover that lifts the UI into the top layer. */
  stage: HTMLElement;
  layer: HTMLElement;
  style(css: string): void;
}

export function createShell(): Shell {
  // Create the element in a separate document. Otherwise a page that defines <gloss-bar> could get the closed root from
  // its ElementInternals.
  const element = document.implementation.createHTMLDocument().createElement('gloss-bar');
  const root = element.attachShadow({ mode: 'closed' });
  document.adoptNode(element);

  const stage = part(root, 'stage');
  stage.popover = 'manual';
  const ruler = part(stage, 'ruler');
  // window.find sees through closed roots, but never looks inside a void element.
  const layer = part(stage.appendChild(document.createElement('source')), 'layer');
  // A click on a panel's text must keep the focus in the bar instead of moving it to the page.
  layer.tabIndex = -1;

  // No CSS reset undoes an ancestor's zoom, so compensate for it here.
  new ResizeObserver(() => {
    stage.style.zoom = `${Number(stage.style.zoom || 1) / stage.currentCSSZoom}`;
  }).observe(ruler, { box: 'device-pixel-content-box' });

  function style(text: string) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets.push(sheet);
  }
  style(css);
  return { element, root, stage, layer, style };
}

function part(parent: ParentNode, id: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement('div'), { id }));
}
