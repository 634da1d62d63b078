import { intercept } from '../../intercept';
import { BAR_HEIGHT, type Comment } from '../../protocol';
import type { Bar } from '../bar';
import { inSight, isMissing, type Point, spreader } from '../geometry';
import { findComment, isUnsent, looksUnchanged, pinNumbers } from '../review';
import { edit, REPLIES } from './comment';
import { button, h, keyed, moveTo, type Row } from './dom';
import { icon } from './icons';

/** A marker's width, with some air. */
const SIZE = 26;

/** A numbered button on each pin's element. */
export function markers(bar: Bar): HTMLElement {
  const { store, host } = bar;
  const element = h('div', 'markers');
  const show = keyed(element);
  /** Where each element's corner last was, from the document's top left. */
  const lastSeen = new Map<string, Point>();
  let numbers = new Map<string, number>();
  let stranded = false;

  function open(id: string) {
    const comment = findComment(store.now.state, id);
    if (comment && isUnsent(comment)) edit(bar, comment);
    else store.set({ viewing: { comment: id }, hovered: null });
  }

  function build(comment: Comment, number?: number) {
    const { id, reply } = comment;
    const look =
      reply && (looksUnchanged(comment) ? ({ colour: 'amber', sign: 'warning' } as const) : REPLIES[reply.status]);
    const mark = look && h('i', look.colour, icon(look.sign));
    const marker = button(host, `marker shy${isUnsent(comment) ? '' : ' sent'}`, () => open(id), `${number}`, mark);
    marker.ariaLabel = `Comment ${number}`;
    marker.setAttribute('aria-describedby', 'card');
    host.on(marker, 'enter', () => store.set({ hovered: id }));
    host.on(marker, 'leave', () => store.now.hovered === id && store.set({ hovered: null }));
    return marker;
  }

  function corner(comment: Comment): Point | null {
    const { id, pin } = comment;
    const where = store.now.places.get(id);
    if (where?.status === 'found' && !isMissing(where)) {
      lastSeen.set(id, { x: where.box.x + where.box.width + scrollX, y: where.box.y + scrollY });
      const visible = inSight(where);
      return visible && { x: visible.x + visible.width, y: visible.y };
    }
    if (!pin || !isMissing(where) || !isUnsent(comment)) return null;
    stranded = true;
    const { x, y } = lastSeen.get(id) ?? { x: pin.box.x + pin.box.width, y: pin.box.y };
    const top = y - scrollY;
    return top >= (store.now.folded ? 0 : BAR_HEIGHT) && top <= innerHeight ? { x: x - scrollX, y: top } : null;
  }

  function render() {
    const { state, hovered } = store.now;
    const spread = spreader(SIZE);
    const [rows, spots]: [Row[], Point[]] = [[], []];
    stranded = false;
    for (const comment of state.comments) {
      const wanted = corner(comment);
      if (!wanted) continue;
      const number = numbers.get(comment.id);
      const shows = [number, comment.sentIn, comment.reply?.status, looksUnchanged(comment)];
      rows.push({ key: comment.id, shows, build: () => build(comment, number) });
      spots.push(spread(wanted));
    }
    show(rows);
    for (const [index, spot] of spots.entries()) moveTo(element.children[index] as HTMLElement, spot);
    if (hovered && !rows.some(({ key }) => key === hovered)) store.set({ hovered: null });
  }

  store.watch(['state'], ({ state }) => {
    numbers = pinNumbers(state);
  });
  store.watch(['state', 'places'], render);
  // The surface reports only on elements that are there, so a marker left behind follows the scrolling by itself.
  intercept(['scroll'], () => stranded && render());
  return element;
}
