// What development builds leave on their elements, and what the adapters make of it.

/**
 * One step outwards from an element: first where it is written, then where the component that holds that is used, and
 * so on. `site` in source.go is the other half.
 */
interface Site {
  /** The component whose code holds this site. */
  owner?: string;
  /** Set if that is a function's name, which a bundler may have changed. A wrapped one is in `memo` or `forwardRef`. */
  function?: 'plain' | 'wrapped';
  /** The element's tag: this, or a component, should be written at the line. */
  tag?: string;
  file?: string;
  line?: number;
  column?: number;
  /** V8's lines for the calls that made the element, innermost first. A library's site has neither these nor a file. */
  stack?: string[];
  /** The class whose template holds it. */
  class?: string;
  /** What to search the file for, where the framework gives no line. */
  target?: Target;
}

type Describe = typeof import('./describe.js').describe;

/** `Element` in match/element.go is the other half. */
interface Described {
  tag: string;
  names?: string[];
  attrs?: Record<string, string>;
  text?: string;
  children?: Described[];
  partial?: boolean;
  branch?: number;
}

/** `Target` in match/element.go is the other half. */
interface Target {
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
