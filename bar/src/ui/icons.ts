// SVG paths, stroked on a 16 px grid. Each is its own export, so that a script carries only those it uses.
export const pointer = 'M3.5 2.5l9.5 4.6-4.2 1.5L7 13z';
export const crosshair = 'M8 3a5 5 0 100 10A5 5 0 008 3M8 1v4M8 11v4M1 8h4M11 8h4';
export const comment = 'M4 2.75h8a2 2 0 012 2v4.5a2 2 0 01-2 2H8l-3 2.5v-2.5H4a2 2 0 01-2-2v-4.5a2 2 0 012-2';
export const check = 'M3 8.5l3.2 3.2L13 4.5';
export const close = 'M4 4l8 8M12 4l-8 8';
export const plus = 'M8 3v10M3 8h10';
export const more = 'M3 7.5a.5.5 0 100 1 .5.5 0 000-1M8 7.5a.5.5 0 100 1 .5.5 0 000-1M13 7.5a.5.5 0 100 1 .5.5 0 000-1';
export const edit = 'M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6zM9 4.5L11.5 7';
export const sliders =
  'M2 5h6.5M12 5h2M10.25 3.25a1.75 1.75 0 100 3.5 1.75 1.75 0 000-3.5M2 11h2M7.5 11H14M5.75 9.25a1.75 1.75 0 100 3.5 1.75 1.75 0 000-3.5';
export const trash = 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9';
export const warning = 'M8 2.2l6.3 11H1.7zM8 6.5v2.7M8 11.2v.1';
export const question = 'M5.5 5.8a2.5 2.5 0 114 2C8.5 8.5 8 9 8 10M8 12.7v.1';
export const left = 'M10 3.5L5.5 8l4.5 4.5';
export const right = 'M6 3.5L10.5 8 6 12.5';
export const down = 'M4 6l4 4 4-4';
export const parent = 'M9 6L6 3 3 6M6 3v7a3 3 0 003 3h4';
export const undo = 'M5.5 3L2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 010 7H7';
export const width = 'M2 3.5v9M14 3.5v9M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2';
export const fold = 'M13.5 6.5h-4v-4M9.5 6.5L14 2M2.5 9.5h4v4M6.5 9.5L2 14';
export const quote = 'M3 4.5V3h10v1.5M8 3v10M6 13h4';
export const compare = 'M2 3.5h12v9H2zM8 1.5v13';
export const phone = 'M5 2h6v12H5zM7.5 11.8h1';
export const tablet = 'M3 2h10v12H3zM7.5 11.8h1';
export const full = 'M1.5 3h13v8h-13zM5.5 13.5h5';
export const screen = 'M2 5.5v-3h3M11 2.5h3v3M14 10.5v3h-3M5 13.5H2v-3';
export const key = 'M5.5 8a2.75 2.75 0 100 5.5 2.75 2.75 0 000-5.5M7.5 8.5l6-6M11 5l2 2';
export const elsewhere = 'M5 11l6-6M6 5h5v5';
export const light =
  'M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5M8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1';
export const dark = 'M13.5 9.5a5.75 5.75 0 11-7-7 5 5 0 007 7';
export const system = 'M8 2.25a5.75 5.75 0 100 11.5 5.75 5.75 0 000-11.5v11.5M8 6h5.3M8 10h5.3';
export const bell = 'M2.5 11.5C3.5 10.5 4 9.5 4 6.5a4 4 0 018 0c0 3 .5 4 1.5 5zM6.8 14h2.4';
export const arrow = 'M3 8h10M9.5 4.5L13 8l-3.5 3.5';
export const minus = 'M4 8h8';
export const hidden =
  'M2.5 2.5l11 11M6.3 3.8C10 2.8 13 5 14.5 8a9 9 0 01-1.6 2.2M10.3 12C6.5 13.4 3 11 1.5 8a9 9 0 012.7-3.1';
export const bolt = 'M9 1.5L3.5 9h4L7 14.5 12.5 7h-4z';
export const signal =
  'M8 7.25a.75.75 0 100 1.5.75.75 0 000-1.5M5.3 5.3a3.8 3.8 0 000 5.4M10.7 5.3a3.8 3.8 0 010 5.4M3.2 3.2a6.8 6.8 0 000 9.6M12.8 3.2a6.8 6.8 0 010 9.6';
export const noSignal =
  'M2.5 2.5l11 11M4.4 7a3.8 3.8 0 00.9 3.7M10.7 5.3a3.8 3.8 0 01.9 3.7M1.9 5a6.8 6.8 0 001.3 7.8M12.8 3.2a6.8 6.8 0 011.3 7.8';
