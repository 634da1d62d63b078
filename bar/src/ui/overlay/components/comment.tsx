// The small pieces of a comment that the list, a marker's card and Changes all show.
import { type Comment, PHONE_WIDTH, type Pin, type ReplyStatus, type View } from '../../../protocol';
import * as icons from '../../icons';
import { isNotAsAsked, looksUnchanged, numberOf } from '../model/thread';
import { Icon } from './button';

/** A view at least this wide counts as a desktop. */
const USUAL_WIDTH = 900;

interface BadgeStyle {
  word: string;
  colour: string;
  icon: string;
}

export const REPLY_STYLES: Record<ReplyStatus, BadgeStyle> = {
  done: { word: 'Done', colour: 'green', icon: icons.check },
  declined: { word: 'Declined', colour: 'red', icon: icons.close },
  question: { word: 'Question', colour: 'amber', icon: icons.question },
  answered: { word: 'Answered', colour: 'blue', icon: icons.comment },
};
/** The warning beside a Done that Gloss could not confirm. */
export function unconfirmedStyle(comment: Comment) {
  const word = isNotAsAsked(comment) ? 'not as asked' : looksUnchanged(comment) && 'looks unchanged';
  return word ? { word, colour: 'amber', icon: icons.warning } : undefined;
}

export const INCOMPLETE_STYLE = { colour: 'amber', icon: icons.warning };

export const CommentNumber = ({ id }: { id: string }) => <span class="number">{numberOf(id)}</span>;

/** What a comment is about. */
export function Subject({ pin }: { pin?: Pin }) {
  if (!pin) return <span class="cut">General</span>;
  const area = pin.region && `Area, ${Math.round(pin.region.width)} × ${Math.round(pin.region.height)}`;
  const words = area ?? (pin.quote ? `“${pin.quote}”` : pin.text);
  return (
    <>
      {pin.component && <b class="component cut">{pin.component}</b>}
      <span class="tag">{pin.tag}</span>
      {words && <span class="cut">{words}</span>}
    </>
  );
}

export const Badge = ({ word, colour, icon }: BadgeStyle) => (
  <span class={`badge ${colour}`}>
    <Icon path={icon} />
    {word}
  </span>
);

/** How a comment's view differs from the usual one, which is wide and light. */
export function ViewBadges({ view }: { view?: View }) {
  if (!view) return null;
  const icon = view.customWidth ? icons.width : view.width <= PHONE_WIDTH ? icons.phone : icons.tablet;
  return (
    <>
      {(view.device || view.customWidth || view.width < USUAL_WIDTH) && (
        <Badge word={`${view.width} px`} colour="grey" icon={icon} />
      )}
      {view.colorScheme === 'dark' && <Badge word="Dark" colour="grey" icon={icons.dark} />}
    </>
  );
}

/** The element's source location. A long path is truncated at its start, to keep the file name and line. */
export function SourceLine({ comment: { source, guessed } }: { comment: Comment }) {
  if (!source) return null;
  return (
    <p class="source hint" title={guessed ? `${source}, found by searching the project` : source}>
      {guessed && <span>{'Probably\u00a0'}</span>}
      <span class="code cut" dir="rtl">
        <bdi dir="ltr">{source}</bdi>
      </span>
    </p>
  );
}

/** What Gloss could not capture for a comment. */
export function MissingParts({ comment: { missing } }: { comment: Comment }) {
  if (!missing?.length) return null;
  return <p class="hint amber">{`Gloss could not get its ${missing.join(' or its ')}`}</p>;
}
