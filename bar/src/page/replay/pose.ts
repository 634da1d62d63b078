// A pose is the scroll, hover and focus state of a document, which neither its URL nor the steps restore.
// Poses are stored, so later releases must be able to read them.
import type { Locator } from '../../anchor/stored';
import { rootElement } from '../../document';
import { locatorOf, type Scroll, scrollsOf, triggersOf } from '../dom/control';
import { FRAMES, type Tree } from '../dom/tree';
import type { Scope } from './scope';
import { slotOf } from './slot';

export interface Pose {
  scrolls: Scroll[];
  /** The last element that the page's scripts saw hovered, preceded by the elements that revealed it. */
  hovers?: Locator[];
  /** The elements whose hover may have revealed the picked element. */
  triggers?: Locator[];
  focus?: Locator;
  focusVisible?: boolean;
  /** The picked element's place in the tree. */
  slot?: string;
  /** The pose of the frame that the picked element is in. */
  inner?: Pose;
}

/** The hover and focus state when the element was picked. Select hides later changes to these from the page. */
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
