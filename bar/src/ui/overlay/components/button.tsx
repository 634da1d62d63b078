import type { ButtonHTMLAttributes } from 'preact';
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

export const IconButton = ({ name, path, class: className = '', onClick }: IconButtonProps) => (
  <Button class={`quiet square ${className}`} aria-label={name} title={name} onClick={onClick}>
    <Icon path={path} />
  </Button>
);
