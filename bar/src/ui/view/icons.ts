// Strokes on a 16 px grid.
const PATHS = {
  pointer: 'M3.5 2.5l9.5 4.6-4.2 1.5L7 13z',
  crosshair: 'M8 3a5 5 0 100 10A5 5 0 008 3M8 1v4M8 11v4M1 8h4M11 8h4',
  comment: 'M4 2.75h8a2 2 0 012 2v4.5a2 2 0 01-2 2H8l-3 2.5v-2.5H4a2 2 0 01-2-2v-4.5a2 2 0 012-2',
  check: 'M3 8.5l3.2 3.2L13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  more: 'M3 7.5a.5.5 0 100 1 .5.5 0 000-1M8 7.5a.5.5 0 100 1 .5.5 0 000-1M13 7.5a.5.5 0 100 1 .5.5 0 000-1',
  edit: 'M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6zM9 4.5L11.5 7',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  warning: 'M8 2.2l6.3 11H1.7zM8 6.5v2.7M8 11.2v.1',
  question: 'M5.5 5.8a2.5 2.5 0 114 2C8.5 8.5 8 9 8 10M8 12.7v.1',
  left: 'M10 3.5L5.5 8l4.5 4.5',
  right: 'M6 3.5L10.5 8 6 12.5',
  down: 'M4 6l4 4 4-4',
  fold: 'M13.5 6.5h-4v-4M9.5 6.5L14 2M2.5 9.5h4v4M6.5 9.5L2 14',
  quote: 'M3 4.5V3h10v1.5M8 3v10M6 13h4',
  compare: 'M2 3.5h12v9H2zM8 1.5v13',
  phone: 'M5 2h6v12H5zM7.5 11.8h1',
  tablet: 'M3 2h10v12H3zM7.5 11.8h1',
  full: 'M1.5 3h13v8h-13zM5.5 13.5h5',
  key: 'M5.5 8a2.75 2.75 0 100 5.5 2.75 2.75 0 000-5.5M7.5 8.5l6-6M11 5l2 2',
};

export type IconName = keyof typeof PATHS;

const SVG = 'http://www.w3.org/2000/svg';

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
