// The script that the top document fetches once it has a style sheet from another origin.
export { CrossOriginRules } from './inset/cross-origin';
