import { statusText } from '../../model/review';
import { useBar } from '../context';
import { TitledPanel } from './panel';

/** The agent's summary or message in full. */
export const Summary = () => (
  <TitledPanel name="summary" label="From the agent">
    <p class="prose">{statusText(useBar().model.state.value)}</p>
  </TitledPanel>
);
