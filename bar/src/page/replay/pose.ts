// The state of a document that neither its address nor the steps give. Poses are stored and outlive releases.
import type { Locator } from '../../anchor/stored';
import { rootElement } from '../../document';
import { locatorOf, type Scroll, scrollsOf, triggersOf } from '../dom/control';
import { FRAMES, type Tree } from '../dom/tree';
import type { Scope } from './scope';
import { slotOf } from './slot';

export interface Pose {
  scrolls: Scroll[];
  /** What the page's scripts last heard that the pointer was on, after what had opened that. */
  hovers?: Locator[];
  /** What the pointer may have shown the picked element with. */
  triggers?: Locator[];
  focus?: Locator;
  focusVisible?: boolean;
  /** The picked element's place in the tree. */
  slot?: string;
  /** The pose of the frame that the picked element is in. */
  inner?: Pose;
}

/** What was so at a pick. Select hides later changes of hover and focus from the page. */
export interface AtPick {
  /** The picked element, or the frame around it. */
  element?: Element;
  hovered?: Element;
  focused?: Element;
  focusVisible?: boolean;
  /** The pointer's path, oldest first. */
  path: Element[];
}

const MAX_SCROLLERS = 12;

function focusedIn(tree: Tree, root: Document | ShadowRoot | undefined): Element | undefined {
  const focused = root?.activeElement;
  return focused && !tree.owns(focused) ? (focusedIn(tree, tree.shadow(focused)) ?? focused) : undefined;
}

export async function poseOf(scope: Scope, inSight: Element[], atPick: AtPick): Promise<Pose> {
  const { tree } = scope;
  const { element, hovered, focused = focusedIn(tree, document), path } = atPick;
  const isPart = (one?: Element): one is Element =>
    !!one?.isConnected && one !== document.body && one !== rootElement();
  const locators = (elements: Element[]) => elements.map((one) => locatorOf(tree, one));
  const around = element ? tree.ancestry(element).reverse() : [];
  return {
    scrolls: scrollsOf([...new Set([...around, ...inSight])]).slice(0, MAX_SCROLLERS),
    hovers: isPart(hovered) ? locators([...triggersOf(tree, hovered, path), hovered]) : undefined,
    triggers: isPart(element) ? locators(triggersOf(tree, element, path)) : undefined,
    focus: isPart(focused) && !focused.matches(FRAMES) ? locatorOf(tree, focused) : undefined,
    focusVisible: atPick.focusVisible ?? focused?.matches(':focus-visible'),
    slot: isPart(element) ? slotOf(element) : undefined,
    inner: (element?.matches(FRAMES) && (await scope.ask<Pose>(element, 'pose'))) || undefined,
  };
}
