import type { Label } from '../../protocol';
import * as icons from '../icons';
import { labelText } from '../model/review';
import { Button, Icon } from './components/button';
import { useBar } from './context';

/** The part of another session's label that tells it from this one's. */
const shortName = (other: Label, own: Label) =>
  other.name || (other.folder === own.folder && other.branch !== own.branch && other.branch) || other.folder;

/** Says that it is the reviewer's turn in another session, and leads there. The menu lists them all. */
export function ReadyElsewhere() {
  const { model, session, warn } = useBar();
  const { label, readyElsewhere: [first, ...more] = [] } = model.state.value;
  if (!first) return null;
  const name = `${labelText(first.label)} is ready${more.length > 0 ? `, and ${more.length} more` : ''}`;
  return (
    <Button
      class="ready-elsewhere small"
      style={{ '--hue': first.label.hue }}
      aria-label={name}
      title={`${name}. Go to its window`}
      onClick={() => session.request('raise', { session: first.id }).catch(warn)}
    >
      <Icon path={icons.elsewhere} />
      <span class="cut">{shortName(first.label, label)}</span>{' '}
      <span>{more.length > 0 ? `+${more.length} ready` : 'is ready'}</span>
    </Button>
  );
}
