import { useLayoutEffect, useState } from 'preact/hooks';
import type { Ancestor } from '../../../page/surface';
import type { Note } from '../../../protocol';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { useBar } from '../context';

/** How many of the nearest ancestors the heading has room for. */
const MAX_SHOWN = 3;

/** The ancestors of the note's element, outermost first. Clicking one widens the pick to it. */
export function Ancestors({ note: { key, pin } }: { note: Note }) {
  const { model, surface, widen } = useBar();
  const isFound = model.locations.value.get(key)?.status === 'found';
  const [known, setKnown] = useState<{ pin: Note['pin']; ancestors: Ancestor[] | null }>();
  const ancestors = known && known.pin === pin ? known.ancestors : null;

  useLayoutEffect(() => {
    let isLatest = true;
    if (isFound) void surface.ancestors(key).then((found) => isLatest && setKnown({ pin, ancestors: found }));
    return () => {
      isLatest = false;
    };
  }, [surface, key, pin, isFound]);

  return (
    <div class="ancestors">
      {(ancestors?.length ?? 0) > MAX_SHOWN && <span aria-hidden="true">…</span>}
      {ancestors
        ?.slice(0, MAX_SHOWN)
        .map(({ name }, index) => <AncestorButton key={`${index} ${name}`} id={key} index={index} name={name} />)
        .reverse()}
      <Button
        class="quiet square"
        aria-label="Select parent"
        title="Select parent"
        disabled={ancestors?.length === 0}
        onClick={() => widen(0)}
      >
        <Icon path={icons.parent} />
      </Button>
    </div>
  );
}

/** Outlines its ancestor while the button is hovered or focused. */
function AncestorButton({ id, index, name }: { id: string; index: number; name: string }) {
  const { model, surface, widen } = useBar();
  const [pointedAt, setPointedAt] = useState(false);

  useLayoutEffect(() => {
    if (!pointedAt) return;
    let isLatest = true;
    let aim: Ancestor | null = null;
    // Measure again, because the page may have scrolled since the ancestors were listed.
    void surface.ancestors(id).then((found) => {
      if (isLatest) model.aim.value = aim = found?.[index] ?? null;
    });
    return () => {
      isLatest = false;
      if (model.aim.peek() === aim) model.aim.value = null;
    };
  }, [model, surface, id, index, pointedAt]);

  return (
    <Button
      class="quiet ancestor"
      title={`Widen the pick to ${name}`}
      // The second click of a double click would land on the next ancestor.
      onClick={({ detail }) => detail <= 1 && widen(index)}
      events={{ enter: () => setPointedAt(true), leave: () => setPointedAt(false) }}
    >
      <span class="cut">{name}</span>
      <Icon path={icons.right} />
    </Button>
  );
}
