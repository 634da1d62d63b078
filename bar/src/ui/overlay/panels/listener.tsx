import { listeningText } from '../../model/review';
import { Button } from '../components/button';
import { useBar } from '../context';
import { wakePrompt } from '../model/wake-prompt';
import { TitledPanel } from './panel';

/** Says whether an agent is listening. If none is, it offers a prompt to paste to the agent. */
export function Listener() {
  const { model, notes } = useBar();
  const state = model.state.value;
  const prompt = wakePrompt(state.label);
  return (
    <TitledPanel name="listener" label={listeningText(state)}>
      {state.listening ? (
        <p class="prose">{`It gets your comments as soon as you ${state.live ? 'add' : 'submit'} them.`}</p>
      ) : (
        <>
          <p class="prose">What you send is kept until an agent asks for it. Paste this line to your agent:</p>
          <div class="wake-prompt">
            <p class="prose">{prompt}</p>
            <Button class="small primary" onClick={() => notes.copyText(prompt)}>
              {model.copiedText.value === prompt ? 'Copied' : 'Copy'}
            </Button>
          </div>
        </>
      )}
    </TitledPanel>
  );
}
