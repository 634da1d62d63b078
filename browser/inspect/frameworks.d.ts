// Types for the data that development builds attach to elements, and for the results of the adapters.

/**
 * One step outwards from an element. The first site is where the element is written, the second is where the component
 * that contains it is used, and so on. Mirrors `site` in source.go.
 */
interface Site {
  /** The component whose code holds this site. */
  owner?: string;
  /** Set if `owner` is a function's name, which a bundler may have changed. 'wrapped' means `memo` or `forwardRef`. */
  function?: 'plain' | 'wrapped';
  /** The element's tag: this, or a component, should be written at the line. */
  tag?: string;
  file?: string;
  line?: number;
  column?: number;
  /** V8 stack frames of the calls that made the element, innermost first. A library's site has no stack and no file. */
  stack?: string[];
  /** The class whose template holds it. */
  class?: string;
  /** What to search the file for, where the framework gives no line. */
  target?: ElementTree;
}

type Describe = typeof import('./describe.js').describe;

/** Mirrors `Element` in match/element.go. */
interface Described {
  tag: string;
  names?: string[];
  attrs?: Record<string, string>;
  text?: string;
  children?: Described[];
  partial?: boolean;
  branch?: number;
}

/** Mirrors `ElementTree` in match/element.go. */
interface ElementTree {
  root: Described;
  path: number[];
  authored?: boolean;
}

interface PreactNode {
  type: string | { name: string; displayName?: string; (): unknown } | null;
  props?: object | null;
  __source?: DebugSource;
  /** Its children. */
  __k?: (PreactNode | null)[] | null;
  /** Its first element. */
  __e?: Node | null;
}

interface AngularComponent {
  constructor: { name: string; ɵcmp?: { debugInfo?: { className?: string; filePath?: string } } };
}

interface AngularTools {
  getOwningComponent(element: Element): AngularComponent | null;
  getHostElement(component: AngularComponent): Element;
}

interface ReactType {
  name?: string;
  displayName?: string;
  /** Inside `forwardRef`. */
  render?: ReactType;
  /** Inside `memo`. */
  type?: ReactType;
}

interface DebugSource {
  fileName: string;
  lineNumber: number;
  columnNumber?: number;
}

/** A fiber, or what the client knows of a server component. */
interface ReactNode {
  type?: string | ReactType;
  elementType?: string | ReactType;
  _debugOwner?: ReactNode | null;
  _debugStack?: Error | null;
  _debugSource?: DebugSource | null;
  memoizedProps?: unknown;
  alternate?: ReactNode | null;
  return?: ReactNode | null;
  child?: ReactNode | null;
  sibling?: ReactNode | null;
  stateNode?: { current?: ReactNode };
  /** Where a server component ran. */
  env?: string;
  name?: string;
  owner?: ReactNode | null;
  debugStack?: Error | null;
}

interface VueNode {
  type: unknown;
  key: unknown;
  props: Record<string, unknown> | null;
  suspense?: { activeBranch: VueNode | null } | null;
  /** The component whose template holds it. */
  ctx: VueInstance | null;
  children: unknown;
  component: VueInstance | null;
  el: Node | null;
  /** The last of a static run's nodes. */
  anchor: Node | null;
  staticCount: number;
}

interface VueInstance {
  type: { name?: string; __name?: string; __file?: string; components?: Record<string, unknown> };
  setupState?: Record<string, unknown>;
  appContext?: { components: Record<string, unknown> };
  vnode: VueNode;
  subTree: VueNode;
  parent: VueInstance | null;
}

interface SvelteLocation {
  file: string;
  line: number;
  column: number;
}

interface SvelteBlock extends SvelteLocation {
  type: string;
  parent: SvelteBlock | null;
}

interface VueElement extends Element {
  __vnode?: VueNode;
  __vueParentComponent?: VueInstance | null;
}

interface SvelteElement extends Element {
  __svelte_meta?: { loc: SvelteLocation; parent?: SvelteBlock | null };
}
