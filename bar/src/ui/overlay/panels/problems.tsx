import { useBar } from '../context';
import { TitledPanel } from './panel';

const KINDS: Record<string, string> = {
  exception: 'Uncaught error',
  console: 'Console error',
  request: 'Failed request',
};

/** The page's errors and failed requests. */
export const Problems = () => (
  <TitledPanel name="problems" label="Problems on the page">
    <div>
      <Broken />
      {useBar().model.state.value.problems.map(({ kind, text, url, count }) => (
        <div key={`${kind} ${text} ${url}`} class="row">
          <div class="subject">
            <span class="badge amber">{KINDS[kind]}</span>
            {count > 1 && `${count} times`}
          </div>
          <p class="prose code">{text}</p>
          {url && <p class="prose hint">{url}</p>}
        </div>
      ))}
    </div>
    <p class="row hint">The agent gets these with your next round.</p>
  </TitledPanel>
);

function Broken() {
  const { broken } = useBar().model.state.value;
  if (!broken) return null;
  return (
    <div class="row">
      <div class="subject">
        <span class="badge red">Broken since your last round</span>
      </div>
      <p class="prose code">{broken}</p>
    </div>
  );
}
