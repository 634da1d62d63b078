import type { Target } from '../anchor/anchor';
import { confirm } from '../anchor/locate';
import { intercept } from '../intercept';
import type { Frames } from './frames';
import { boxOfPart } from './part';
import { placeOf } from './place';
import type { Whereabouts } from './surface';
import type { Root, Tree } from './tree';

export class Tracker {
  #targets = new Map<string, Target>();
  #frame = 0;
  #last = '';
  readonly #observer = new MutationObserver(() => this.#wake());

  constructor(
    private readonly tree: Tree,
    readonly frames: Frames,
    private readonly report: (whereabouts: [string, Whereabouts][]) => void,
  ) {
    intercept(['scroll', 'resize', 'load'], () => this.#targets.size > 0 && this.#wake());
  }

  track(targets: [string, Target][]): void {
    this.#targets = new Map(targets);
    this.#observer.disconnect();
    if (targets.length > 0) this.#observer.observe(document, { subtree: true, childList: true, attributes: true });
    this.#wake();
  }

  greet(_frame: Element): void {}
  hear(_frame: Element, _whereabouts: [string, Whereabouts][]): void {}

  held(id: string): { element: Element; target: Target; beyond: boolean } | undefined {
    const target = this.#targets.get(id);
    let root: Root | undefined = document;
    let element: Element | undefined;
    for (const step of target?.steps ?? []) {
      element = root && confirm(root, step, this.tree.owns);
      root = element && this.tree.shadow(element);
    }
    return target && element && { element, target, beyond: false };
  }

  #wake() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const all = [...this.#targets].map(([id, { part }]): [string, Whereabouts] => {
        const element = this.held(id)?.element;
        if (!element) return [id, { status: document.readyState === 'complete' ? 'gone' : 'pending' }];
        return [id, { status: 'found', ...placeOf(this.tree, element, boxOfPart(element, part)) }];
      });
      const now = JSON.stringify(all);
      if (now !== this.#last) this.report(all);
      this.#last = now;
    });
  }
}
