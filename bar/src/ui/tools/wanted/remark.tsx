import type { PreviewControl } from './preview';

interface RemarkProps {
  preview: PreviewControl;
  hint: string;
  error?: string;
}

/** The line under a tool's fields. It is always rendered, so that a message does not shift the layout. */
export function Remark({ preview, hint, error }: RemarkProps) {
  const isLimited = !preview.foundId.value || preview.incomplete.value;
  const text = error ?? (isLimited ? 'Gloss cannot preview this change here, but will send it.' : hint);
  return (
    <p class={`hint remark ${error ? 'red' : isLimited ? 'amber' : ''}`} role="status">
      {text}
    </p>
  );
}
