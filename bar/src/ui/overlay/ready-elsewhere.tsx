import * as icons from '../icons';
import { Button, Icon } from './components/button';
import { useBar } from './context';
import { readyWords } from './model/ready-words';

/** A button that goes to another session in which it is the reviewer's turn. The menu lists all such sessions. */
export function ReadyElsewhere() {
  const { model, session, warn } = useBar();
  const { label, readyElsewhere: [first, ...more] = [] } = model.state.value;
  if (!first) return null;
  const { who, ending, name } = readyWords(first.label, label, more.length);
  return (
    <Button
      class="ready-elsewhere small"
      style={{ '--hue': first.label.hue }}
      aria-label={name}
      title={`${name}. Go to its window`}
      onClick={() => session.request('raise', { session: first.id }).catch(warn)}
    >
      <Icon path={icons.elsewhere} />
      <span class="cut">{who}</span> <span>{ending}</span>
    </Button>
  );
}
