// An app's own switch between light and dark. It writes to storage, so that step is never taken again, and a preview
// starts in whichever theme the reviewer chose last.
import { rootElement } from '../../document';

/** What themes a page through its style sheets: classes and attributes of its root or its body. */
interface Marks {
  classes: string[];
  attributes: Record<string, string>;
  colorScheme: string;
}

export interface Theme {
  at: number;
  marks: Marks[];
}

declare global {
  /** In a preview: when the reviewer last used the switch. browser/frames.go sets it. */
  var glossThemeSwitchedAt: number | undefined;
}

const CLASS = /(^|[-_])(dark|light)/i;
const ATTRIBUTE = /^(data-.*)?(theme|scheme|mode)$/;

const themed = () => [rootElement(), document.body].filter((one) => one instanceof HTMLElement);

const marksOf = (element: HTMLElement): Marks => ({
  classes: [...element.classList].filter((name) => CLASS.test(name)),
  attributes: Object.fromEntries(
    [...element.attributes].filter(({ name }) => ATTRIBUTE.test(name)).map(({ name, value }) => [name, value]),
  ),
  colorScheme: element.style.colorScheme,
});

export const currentTheme = (): Theme => ({ at: Date.now(), marks: themed().map(marksOf) });

/** What the page had before another comment's theme was put back. */
let ownMarks: Marks[] | undefined;

/**
 * Puts a comment's theme back if the reviewer has chosen another since, and says whether it did. Otherwise
 * another theme is the agent's work.
 */
export function restoreTheme(theme?: Theme): boolean {
  const now = currentTheme();
  const isSwitched = theme && theme.at < (globalThis.glossThemeSwitchedAt ?? 0);
  const marks = isSwitched ? theme.marks : (ownMarks ?? now.marks);
  if (JSON.stringify(now.marks) === JSON.stringify(marks)) return false;
  ownMarks ??= now.marks;
  for (const [index, element] of themed().entries()) {
    const [is, was] = [now.marks[index], marks[index]];
    if (!is || !was) continue;
    element.classList.remove(...is.classes);
    element.classList.add(...was.classes);
    for (const name of Object.keys(is.attributes)) element.removeAttribute(name);
    for (const [name, value] of Object.entries(was.attributes)) element.setAttribute(name, value);
    element.style.colorScheme = was.colorScheme;
  }
  return true;
}
