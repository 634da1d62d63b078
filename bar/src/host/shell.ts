import css from './host.css';

/** The bar's own elements, outermost first. */
export interface Shell {
  /** `<gloss-bar>`, the only one that the page can see. */
  element: HTMLElement;
  root: ShadowRoot;
  /** The popover that lifts the UI into the top layer. */
  stage: HTMLElement;
  layer: HTMLElement;
  style(css: string): void;
}

export function createShell(): Shell {
  // Were it made in the page's document, a page that defined <gloss-bar> could read the root from its ElementInternals.
  const element = document.implementation.createHTMLDocument().createElement('gloss-bar');
  const root = element.attachShadow({ mode: 'closed' });
  document.adoptNode(element);

  const stage = part(root, 'stage');
  stage.popover = 'manual';
  const ruler = part(stage, 'ruler');
  // window.find sees through closed roots, but never looks inside a void element.
  const layer = part(stage.appendChild(document.createElement('source')), 'layer');
  // A click on a panel's text must leave the focus in the bar, not drop it on the page.
  layer.tabIndex = -1;

  // An ancestor's zoom is the one thing that no reset undoes.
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
