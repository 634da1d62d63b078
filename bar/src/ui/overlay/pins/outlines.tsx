import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Aim } from '../../../page/surface';
import type { Box } from '../../../protocol';
import { findComment } from '../../model/review';
import { useBar } from '../context';
import { GUIDED_CONTROL } from '../control/guide';
import { moveTo, screenBox, toBar, visibleBox } from '../geometry';
import { furtherIds } from '../model/elements';
import { targetsOf } from '../model/thread';
import { isEmulated } from '../model/view';

const LABEL_HEIGHT = 26;

/** Outlines what a click would pick, what was picked, the current comment's elements, and a guide's control. */
export function Outlines() {
  const { aim, floating, picked, hovered, highlighted, locations, state } = useBar().model;
  const id = hovered.value ?? highlighted.value;
  const comment = id && findComment(state.value, id);
  const lookedAt = comment ? targetsOf(comment).map((target) => target.id) : id ? [id] : [];
  const aimed = aim.value?.visible && toBar(aim.value.visible);
  return (
    <>
      {isEmulated(state.value) && <div class="screen-edge hides-for-shot" />}
      <Outline box={aimed} kind={aim.value?.region ? 'aimed region' : 'aimed'} />
      <Outline box={floating.value && picked.value?.visible && toBar(picked.value.visible)} />
      <FurtherOutlines />
      <Outline box={visibleBox(locations.value.get(GUIDED_CONTROL))} kind="guided" />
      {lookedAt.map((one) => (
        <Outline key={one} box={visibleBox(locations.value.get(one))} />
      ))}
      {aim.value && aimed && <SizeLabel aim={aim.value} visible={aimed} />}
    </>
  );
}

/** Outlines the floating note's further elements, or those of the comment that the note edits or answers. */
function FurtherOutlines() {
  const { floating, state, locations } = useBar().model;
  const ids = floating.value ? furtherIds(floating.value, state.value) : [];
  return (
    <>
      {ids.map((id) => (
        <Outline key={id} box={visibleBox(locations.value.get(id))} />
      ))}
    </>
  );
}

function Outline({ box, kind = '' }: { box?: Box | null; kind?: string }) {
  if (!box) return null;
  const style = { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` };
  return <div class={`outline hides-for-shot ${kind}`} style={style} />;
}

function SizeLabel({ aim, visible }: { aim: Aim; visible: Box }) {
  const barHeight = useBar().model.barHeight.value;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!ref.current) return;
    const { x, y, width, height } = screenBox();
    const above = visible.y - LABEL_HEIGHT;
    moveTo(ref.current, {
      x: Math.max(4, Math.min(visible.x - 2, x + width - ref.current.offsetWidth - 20)),
      y: above >= barHeight ? above : Math.min(visible.y + visible.height + 6, y + height - LABEL_HEIGHT),
    });
  });
  return (
    <div ref={ref} class="size-label hides-for-shot">
      <b>{aim.region ? 'area' : (aim.component ?? aim.tag)}</b>
      {aim.component && <span>{aim.tag}</span>}
      <span>{`${Math.round(aim.box.width)} × ${Math.round(aim.box.height)}`}</span>
    </div>
  );
}
