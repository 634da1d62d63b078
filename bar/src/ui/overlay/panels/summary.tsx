import { statusText } from '../../model/review';
import { useBar } from '../context';
import { earlierSummary } from '../model/status';
import { TitledPanel } from './panel';

/** The agent's summary or message in full. */
export function Summary() {
  const state = useBar().model.state.value;
  return (
    <TitledPanel name="summary" label="From the agent">
      <p class="prose">{[statusText(state), earlierSummary(state)].filter(Boolean).join('\n\n')}</p>
    </TitledPanel>
  );
}
