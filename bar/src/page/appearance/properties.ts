// The CSS properties that a person would notice, the most noticeable first.

const names = (list: string) => list.split(' ');
export const SIDES = names('top right bottom left');
const onEachSide = (name: string) => SIDES.map((side) => `${name}-${side}`);

/** `getComputedStyle` returns the used values of these, which change even when an element is only shifted by others. */
export const LAID_OUT = [
  ...names('width height'),
  ...onEachSide('margin'),
  ...onEachSide('padding'),
  ...names('grid-template-columns transform'),
  ...SIDES,
];

export const PROPERTIES = [
  ...names('display color background-color background-image font-size font-weight font-family font-style'),
  ...LAID_OUT,
  ...onEachSide('border'),
  ...names('border-radius box-shadow outline opacity visibility gap text-align text-transform text-decoration-line'),
  ...names(
    'line-height letter-spacing text-shadow white-space text-overflow fill stroke filter translate scale rotate',
  ),
  ...names('flex-direction flex-wrap justify-content align-items min-width max-width min-height max-height'),
  ...names('position object-fit cursor transition-duration animation-duration'),
];

/** Matches the properties that hover and focus styles commonly set. */
export const OF_STATE =
  /color|^(background|border|outline|text-decoration|::)|shadow|^(opacity|visibility|fill|stroke|filter|transform|translate|scale|rotate|content)/;

/** Matches the properties that can change an element's size. */
export const OF_SIZE =
  /^(text$|display|font|padding|margin|border(?!.*(color|radius))|gap|grid|flex|line|letter|white|text-transform|m..-|content|width|height|scale|transform)/;

export const INHERITED =
  /^(color|font|line-height|letter|text-(align|transform|shadow)|white|visibility|fill|stroke|cursor)/;
