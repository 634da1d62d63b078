import { useLayoutEffect, useState } from 'preact/hooks';
import type { OverlayBar } from '../../overlay/context';
import type { Field } from './field';

/**
 * Moves the focus from a tool's button to its first field, once that is there. A tool that opens with its draft leaves
 * the focus where it is.
 */
export function useFocusOnOpen({ host }: OverlayBar, first: Field | undefined): void {
  const [opener] = useState(() => host.root.activeElement);
  useLayoutEffect(() => {
    if (opener?.closest('.tool-row') && opener === host.root.activeElement) first?.select();
  }, [first]);
}
