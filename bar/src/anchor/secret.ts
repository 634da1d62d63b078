// Ask `secret` before reading any text or value that will leave the page. The inspector's markup uses the same rule.
import { secretRule } from '../../../browser/inspect/secret.js';
import { masker } from '../../../browser/redact/masker.js';
import masks from '../../../browser/redact/masks.json';

export const secret = secretRule(masker(masks));
