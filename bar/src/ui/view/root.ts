import { intercept } from '../../intercept';
import type { Bar } from '../bar';
import type { Model } from '../model';
import base from '../style/base.css';
import comments from '../style/comments.css';
import overlay from '../style/overlay.css';
import panels from '../style/panels.css';
import stripStyle from '../style/strip.css';
import { confirmation } from './approval';
import { card } from './card';
import { corner } from './corner';
import { h, named } from './dom';
import { floatingBox } from './floating-box';
import { list } from './list';
import { markers } from './markers';
import { menu } from './menu';
import { outlines } from './outlines';
import { problemsPanel } from './problems';
import { shortcuts } from './shortcuts';
import { summaryPanel } from './status';
import { strip } from './strip';
import { toasts } from './toasts';
import { viewer } from './viewer';

/** Puts off building a part until `field` is first set, since every load of the page waits for the bar. */
function once(field: keyof Model, part: (bar: Bar) => HTMLElement) {
  return (bar: Bar): Node => {
    const place = new Text();
    bar.store.watch([field], (model) => {
      // It must be in the document before it can be measured or focused.
      if (model[field] && place.parentNode) bar.store.together(() => place.replaceWith(part(bar)));
    });
    return place;
  };
}

/** Draws the whole UI. Each part then keeps itself up to date. */
export function drawBar(bar: Bar): void {
  const { host, store } = bar;
  host.style(base + stripStyle + panels + comments + overlay);
  const root = named(h('div', 'ui'), 'region', 'Review');
  root.lang = 'en';
  host.layer.append(root);

  // In the order that Tab visits them.
  const parts = [
    strip,
    once('folded', corner),
    ...[confirmation, menu, list, summaryPanel, problemsPanel, shortcuts].map((panel) => once('panel', panel)),
    once('viewing', viewer),
    once('floating', floatingBox),
    toasts,
    outlines,
    markers,
    card,
  ];
  for (const part of parts) root.append(part(bar));

  store.watch(['state', 'gathering'], ({ state, gathering }) => {
    root.style.setProperty('--hue', `${state.label.hue}`);
    root.classList.toggle('gathering', gathering > 0);
  });
  intercept(['pointerdown'], ({ isTrusted, target }) => {
    if (isTrusted && !host.owns(target)) store.set({ panel: null, spotlit: null, seeking: null });
  });
}
