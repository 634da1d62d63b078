import { BAR_HEIGHT, type Box } from '../../protocol';
import type { Bar } from '../bar';
import { inSight } from '../geometry';
import { h, moveTo, setText } from './dom';

const LABEL_HEIGHT = 26;

function draw(outline: HTMLElement, box?: Box | null) {
  outline.hidden = !box;
  if (!box) return;
  moveTo(outline, box);
  outline.style.width = `${box.width}px`;
  outline.style.height = `${box.height}px`;
}

/** Outlines what a click would pick, what was picked, and the element of the comment being looked at. */
export function outlines({ store }: Bar): HTMLElement {
  const [aimed, chosen, lit] = [h('div', 'outline aimed shy'), h('div', 'outline shy'), h('div', 'outline shy')];
  const [tag, size] = [h('b'), h('span')];
  const label = h('div', 'measure shy', tag, size);

  store.watch(['aim'], ({ aim }) => {
    const visible = aim?.visible;
    draw(aimed, visible);
    label.hidden = !visible;
    if (!visible) return;
    aimed.classList.toggle('region', Boolean(aim.region));
    setText(tag, aim.region ? 'area' : aim.tag);
    setText(size, `${Math.round(aim.box.width)} × ${Math.round(aim.box.height)}`);
    const above = visible.y - LABEL_HEIGHT;
    moveTo(label, {
      x: Math.max(4, Math.min(visible.x - 2, innerWidth - label.offsetWidth - 20)),
      y: above >= BAR_HEIGHT ? above : Math.min(visible.y + visible.height + 6, innerHeight - LABEL_HEIGHT),
    });
  });
  store.watch(['floating', 'picked'], ({ floating, picked }) => draw(chosen, floating && picked?.visible));
  store.watch(['hovered', 'spotlit', 'places'], ({ hovered, spotlit, places }) => {
    draw(lit, inSight(places.get(hovered ?? spotlit ?? '')));
  });
  return h('div', 'outlines', aimed, chosen, lit, label);
}
