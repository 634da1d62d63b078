// Ask `secret` before reading any text or value that will leave the page. The inspector's markup uses the same rule.
export { secret } from '../../../../browser/inspect/secret.js';
