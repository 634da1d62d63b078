import type { ButtonHTMLAttributes } from 'preact';
import * as icons from '../../icons';
import { type Handlers, useEvents } from '../context';

interface ButtonProps extends Omit<ButtonHTMLAttributes, 'onClick' | 'ref'> {
  onClick(event: MouseEvent): void;
  events?: Handlers;
}

export function Button({ onClick, events, ...attributes }: ButtonProps) {
  const ref = useEvents<HTMLButtonElement>({
    ...events,
    click(event) {
      onClick(event);
      return true;
    },
  });
  return <button type="button" ref={ref} {...attributes} />;
}

export const Icon = ({ path }: { path: string }) => (
  <svg viewBox="0 0 16 16" aria-hidden="true">
    <path d={path} />
  </svg>
);

interface IconButtonProps {
  name: string;
  path: string;
  class?: string;
  onClick: ButtonProps['onClick'];
}

/** A button that deletes something. It ignores the second click of a double click. */
export const TrashButton = ({ name, onClick }: { name: string; onClick(): void }) => (
  <IconButton name={name} path={icons.trash} onClick={({ detail }) => detail <= 1 && onClick()} />
);

export const IconButton = ({ name, path, class: className = '', onClick }: IconButtonProps) => (
  <Button class={`quiet square ${className}`} aria-label={name} title={name} onClick={onClick}>
    <Icon path={path} />
  </Button>
);

/** Shows the keyboard shortcut of the button that contains it. */
export const KeyHint = ({ name }: { name: string }) => (
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a key's label takes no focus.
  <kbd aria-hidden="true">{name}</kbd>
);
