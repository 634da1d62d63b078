import { useLayoutEffect, useState } from 'preact/hooks';
import type { OverlayBar } from '../../overlay/context';
import type { Field } from './field';

/**
 * Moves the focus from a tool's button to its first field, once that field exists. If the tool opened because a draft
 * was restored, the focus does not move.
 */
export function useFocusOnOpen({ host }: OverlayBar, first: Field | undefined): void {
  const [opener] = useState(() => host.root.activeElement);
  useLayoutEffect(() => {
    if (opener?.closest('.tool-row') && opener === host.root.activeElement) first?.select();
  }, [first]);
}
