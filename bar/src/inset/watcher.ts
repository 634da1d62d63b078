// Watches the page for changes, and works out which elements must be updated.
import { rootElement } from '../document';
import type { Driver } from '../driver/driver';
import { Elements } from './elements';
import { Mutations } from './mutations';
import { withoutTransitions } from './overrides';
import { createScheduler } from './scheduler';
import { Scopes } from './scopes';
import { type Scope, Sheets } from './sheets';

const LOADING_SHEET = 'link[rel=stylesheet][href]:not([disabled])';
const UNDEFINED_ELEMENT = ':not(:defined,gloss-bar)';

export class Watcher {
  readonly scheduler = createScheduler(
    () => this.#update(false),
    () => this.#update(true),
    // Our isolated world gets no event when the page defines a custom element, which may then get a shadow root.
    () => [...this.#scopes.all].some((scope) => scope.querySelector(UNDEFINED_ELEMENT)),
  );
  readonly #sheets: Sheets;
  readonly #elements: Elements;
  readonly #scopes: Scopes;
  readonly #mutations: Mutations;
  #painted = false;

  // Work to do: whole subtrees to search, and elements whose followed descendants are stale.
  readonly #trees = new Set<Element>();
  readonly #ancestors = new Set<Element>();
  #stateChanged = false;

  constructor(driver: Driver) {
    this.#sheets = new Sheets(driver, () => this.updateAll());
    this.#elements = new Elements(this.#sheets);
    this.#scopes = new Scopes(
      driver,
      (scope) => this.#adopt(scope),
      (host) => this.treeChanged(host),
    );
    this.#mutations = new Mutations(this.#sheets, {
      tree: (element, added) => {
        this.#trees.add(element);
        this.#stateChanged ||= !added;
      },
      touched: (element) => this.#touch(element),
      done: () => {
        this.scheduler.requestUpdate();
        this.scheduler.requestSweep();
      },
    });
    this.#mutations.observe(document);
    requestAnimationFrame(() => {
      this.#painted = true;
      this.#update(false);
    });
  }

  setInset(pixels: number): void {
    withoutTransitions(() => {
      this.#sheets.setInset(pixels);
      this.#elements.setInset(pixels);
      this.#sheets.grown = true;
      this.#update(false);
      this.scheduler.requestSweep();
    });
  }

  /** Updates the whole page now. */
  updateAll(): void {
    this.#updateNow([rootElement()]);
  }

  /**
   * Call this when the page is parsed or loaded. Scripts may have attached shadow roots to elements already searched.
   */
  loaded(): void {
    this.#stateChanged = true;
    this.#updateNow(this.#scopes.takeNewHosts());
  }

  #updateNow(trees: Element[]) {
    const root = rootElement();
    if (!root) return;
    for (const tree of trees) this.#trees.add(tree);
    this.#ancestors.add(root);
    this.#update(false);
    this.scheduler.requestSweep();
  }

  /** Call this when the element is new, or when new rules may apply inside it. */
  treeChanged(element: Element): void {
    this.#trees.add(element);
    this.scheduler.requestUpdate();
  }

  /** Call this when state that is not in an attribute, such as hover, changes on `element`, or anywhere if omitted. */
  stateChanged(element?: Element): void {
    if (element && !this.#elements.under(element)) return;
    this.#stateChanged ||= !element;
    this.#ancestors.add(element ?? rootElement());
    this.scheduler.requestUpdate();
  }

  get watchesHover(): boolean {
    return this.#sheets.placed.stateDependent.values().some((selector) => selector.includes(':hover'));
  }

  #touch(element: Element) {
    if (this.#elements.under(element)) this.#ancestors.add(element);
  }

  #adopt(scope: ShadowRoot) {
    this.#mutations.observe(scope);
    // A sheet's load event does not leave its shadow root.
    scope.addEventListener('load', () => this.treeChanged(scope.host), true);
    this.#sheets.read(scope);
  }

  /** A sweep also finds changes that fire no event: a new shadow root, a rule inserted in one, or a container query. */
  #update(sweep: boolean) {
    const [sheets, elements, root] = [this.#sheets, this.#elements, rootElement()];
    if (!root || elements.inset === 0) return this.#trees.clear();
    if (sweep) {
      this.#scopes.forgetRemoved();
      sheets.refreshCorrections();
    }
    const touched = sweep
      ? this.#scopes.all
      : new Set([document, ...this.#trees.values().map((tree) => tree.getRootNode())]);
    for (const scope of touched) if (this.#scopes.all.has(scope as Scope)) sheets.read(scope as Scope);
    // Computing styles before the page's sheets have loaded would start its transitions.
    if (!this.#painted && [...document.querySelectorAll<HTMLLinkElement>(LOADING_SHEET)].some(({ sheet }) => !sheet))
      return;

    const stale = new Set<Element>();
    const consider = (element: Element, isHost: boolean) => {
      if ((isHost || elements.mayMatter(element)) && !elements.follows(element)) stale.add(element);
    };
    // An element that is already followed may have been moved into this subtree.
    const reconsider = (element: Element, isHost: boolean) => {
      if (element !== root && (isHost || elements.follows(element) || elements.mayMatter(element))) stale.add(element);
    };
    const { grown } = sheets;
    for (const tree of grown ? [] : this.#trees) if (tree.isConnected) this.#scopes.walk(tree, reconsider);
    if (sweep || grown) this.#scopes.walk(root, consider);
    for (const element of this.#mutations.takeRestyled(this.#scopes.all)) {
      this.#touch(element);
      consider(element, false);
    }
    if (this.#stateChanged && sheets.placed.stateDependent.size > 0) {
      for (const element of document.querySelectorAll(`:is(${[...sheets.placed.stateDependent]})`)) stale.add(element);
    }
    if (sheets.changed) this.#ancestors.add(root);
    for (const above of this.#ancestors) for (const element of elements.under(above) ?? []) stale.add(element);

    this.#trees.clear();
    this.#ancestors.clear();
    this.#stateChanged = sheets.changed = sheets.grown = false;
    elements.update(stale);
  }
}
