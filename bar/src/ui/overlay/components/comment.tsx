// The pieces of a comment that the list, a marker's card and the viewer all show.
import type { Comment, Note, Pin } from '../../../protocol';
import * as icons from '../../icons';
import { looksUnchanged } from '../../model/review';
import { useBar } from '../context';
import { Button, Icon } from './button';
import { Picture } from './picture';

/** An element this many times wider than high is compared above and below, not side by side. */
const FLAT_RATIO = 6;

export const REPLY_STYLES = {
  done: { word: 'Done', colour: 'green', icon: icons.check },
  declined: { word: 'Declined', colour: 'red', icon: icons.close },
  answered: { word: 'Answered', colour: 'green', icon: icons.check },
  question: { word: 'Question', colour: 'amber', icon: icons.question },
};
export const UNCHANGED_STYLE = { word: 'looks unchanged', colour: 'amber', icon: icons.warning };

export const INCOMPLETE_STYLE = { colour: 'amber', icon: icons.warning };

/** The note that edits an unsent comment. */
export const editOf = ({ id, body, images, pin }: Comment): Partial<Note> => ({ edits: id, body, images, pin });

/** What a comment is about. */
export function Subject({ pin, number }: { pin?: Pin; number?: number }) {
  if (!pin) return <span class="cut">General</span>;
  const area = pin.region && `Area, ${Math.round(pin.region.width)} × ${Math.round(pin.region.height)}`;
  return (
    <>
      {number !== undefined && <span class="number">{number}</span>}
      {pin.component && <b class="component cut">{pin.component}</b>}
      <span class="tag">{pin.tag}</span>
      <span class="cut">{area ?? (pin.quote ? `“${pin.quote}”` : pin.text)}</span>
    </>
  );
}

const Badge = ({ word, colour, icon }: typeof UNCHANGED_STYLE) => (
  <span class={`badge ${colour}`}>
    <Icon path={icon} />
    {word}
  </span>
);

/** Where the element is written. A long path is cut in its folders, and keeps its file and line. */
export function SourceLine({ comment: { source, guessed } }: { comment: Comment }) {
  if (!source) return null;
  const slash = source.lastIndexOf('/') + 1;
  return (
    <p class="source hint" title={guessed ? `${source}, found by searching the project` : source}>
      {guessed && <span>{'Probably\u00a0'}</span>}
      <span class="code cut">{source.slice(0, slash)}</span>
      <span class="code">{source.slice(slash)}</span>
    </p>
  );
}

/** What Gloss could not capture for a comment. */
export function MissingParts({ comment: { missing } }: { comment: Comment }) {
  if (!missing?.length) return null;
  return <p class="hint amber">{`Gloss could not get its ${missing.join(' or its ')}`}</p>;
}

export function Reply({ comment }: { comment: Comment }) {
  const { state } = useBar().model;
  if (!comment.reply) return null;
  return (
    <div class="reply">
      <div class="subject">
        <b class="cut">{state.value.agent}</b>
        <Badge {...REPLY_STYLES[comment.reply.status]} />
        {looksUnchanged(comment) && <Badge {...UNCHANGED_STYLE} />}
      </div>
      {comment.reply.body && <p class="prose">{comment.reply.body}</p>}
    </div>
  );
}

/** Whether the agent has had its turn at a pinned comment, so that there is an after picture or will be one. */
export const hasComparison = ({ pin, after, afterDue }: Comment) => Boolean(pin && (after || afterDue));

interface ComparisonProps {
  comment: Comment;
  large?: boolean;
  /** Lays one picture over the other, where a small change stands out as movement. */
  flipping?: boolean;
}

/** The element as it was and as it is. */
export function Comparison({ comment: { pin, before, after }, large, flipping }: ComparisonProps) {
  if (!pin) return null;
  const side = (label: string, otherwise: string, name?: string, partner?: string) => (
    <span class="side">
      <span class="hint">{label}</span>
      <span class="frame">
        {name ? <Picture name={name} label={label} large={large} partner={partner} /> : otherwise}
      </span>
    </span>
  );
  const missing = after?.found ? 'No picture' : 'Not showing. If it is in a menu or dialog, open that';
  const { width, height } = pin.region ?? pin.box;
  const flat = width > 300 && width > FLAT_RATIO * height;
  return (
    <span class={`pair${flat ? ' flat' : ''}${flipping ? ' flipping' : ''}`}>
      {side('Before', 'No picture', before, after?.picture)}
      {side('After', after ? missing : 'Taken when it is next in full view', after?.picture, before)}
    </span>
  );
}

export function NotFixedButton({ comment: { id, pin } }: { comment: Comment }) {
  const { model, pins } = useBar();
  if (model.phase.value === 'approved') return null;
  return (
    <Button class="small" onClick={() => pins.write({ pin, reopens: id })}>
      Not fixed
    </Button>
  );
}
