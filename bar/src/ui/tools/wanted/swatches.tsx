import { useLayoutEffect, useState } from 'preact/hooks';
import * as icons from '../../icons';
import { Button, Icon } from '../../overlay/components/button';
import { useBar, useEvents } from '../../overlay/context';
import type { Adjustments } from './adjustments';

/** How many swatches fit beside a field, together with the button that shows the rest. */
const FEW = 5;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

interface SwatchesProps {
  property: string;
  adjustments: Adjustments;
  onChoose(name: string): void;
  onResize(): void;
}

/** The page's colour variables. They are a single tab stop, and typing part of a name in the field filters them. */
export function Swatches({ property, adjustments, onChoose, onResize }: SwatchesProps) {
  const { host } = useBar();
  const [expanded, setExpanded] = useState(false);
  const ref = useEvents<HTMLDivElement>({
    keydown(event): boolean {
      const step = ARROWS[event.key];
      if (!step) return false;
      event.preventDefault();
      const buttons = [...(ref.current?.querySelectorAll('button') ?? [])];
      const next = buttons.at((buttons.indexOf(host.root.activeElement as never) + step) % buttons.length);
      if (next) host.focus(next);
      next?.scrollIntoView({ block: 'nearest', container: 'nearest' } as never);
      return true;
    },
  });
  useLayoutEffect(onResize, [expanded]);

  const sought = adjustments.errorOf(property) ? adjustments.textOf(property).replace(/var\(|\)|\s/g, '') : '';
  const matching = adjustments.swatches.value.filter(({ name }) => name.includes(sought));
  const all = matching.length > 0 ? matching : adjustments.swatches.value;
  const hasMore = all.length > FEW + 1;
  const chosen = adjustments.adjustmentOf(property)?.variable;
  return (
    <div
      ref={ref}
      class={expanded ? 'swatches expanded' : 'swatches'}
      role="toolbar"
      aria-label={`Variables for ${property}`}
    >
      {(hasMore && !expanded ? all.slice(0, FEW) : all).map(({ name, colour }, index) => (
        <Button
          key={name}
          class="quiet"
          aria-label={name}
          aria-pressed={name === chosen}
          title={name}
          tabIndex={index === 0 ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          <Chip colour={colour} />
        </Button>
      ))}
      {hasMore && (
        <Button
          key="more"
          class="quiet"
          aria-label="All variables"
          aria-expanded={expanded}
          title="All variables"
          tabIndex={-1}
          onClick={() => setExpanded(!expanded)}
        >
          <Icon path={icons.more} />
        </Button>
      )}
    </div>
  );
}

export const Chip = ({ colour }: { colour: string }) => <i class="colour-chip" style={{ color: colour }} />;
