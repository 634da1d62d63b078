// What most parts ask of the page's document.

/** Its type hides that it is null before the first tag is parsed, and after `document.open`. */
export const rootElement = () => document.documentElement;

export const isParsed = () => document.readyState !== 'loading';
export const isLoaded = () => document.readyState === 'complete';
