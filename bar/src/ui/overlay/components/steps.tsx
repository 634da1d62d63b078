import { useState } from 'preact/hooks';
import type { Step } from '../../../protocol';
import * as icons from '../../icons';
import { plural } from '../../model/review';
import { useBar } from '../context';
import { shortAddress } from '../model/view';
import { Button, Icon } from './button';

/** Describes a step as a verb and its object. */
function describe({ action, selector, text, value = '', url = '' }: Step): [string, string] {
  const control = text || selector || 'the page';
  switch (action) {
    case 'click':
      return ['Clicked', control];
    case 'type':
      return value ? ['Typed', `“${value}” in ${control}`] : ['Cleared', control];
    case 'choose':
      return ['Chose', `“${value}” in ${control}`];
    case 'key':
      return ['Pressed', value];
    case 'navigate':
      return ['Went to', shortAddress(url)];
  }
}

interface StepsProps {
  steps?: Step[];
  /** The id of the unsent comment to remove the steps from, or '' for the next comment to be added. */
  removeFrom?: string;
  onRemove?(): void;
  /** Called when the list is expanded or collapsed. */
  onToggle?(): void;
}

/** What the reviewer did in the page before a comment, folded to a count. */
export function Steps({ steps, removeFrom, onRemove, onToggle }: StepsProps) {
  const { session, warn } = useBar();
  const [open, setOpen] = useState(false);
  if (!steps?.length) return null;

  function toggle() {
    setOpen(!open);
    onToggle?.();
  }
  function remove(comment: string) {
    onRemove?.();
    session.request('removeSteps', { comment }).catch(warn);
  }

  return (
    <div class="steps">
      <div class="steps-head">
        <Button
          class="quiet disclosure"
          title="What you did in the page before this comment. The agent gets it too"
          aria-expanded={open}
          onClick={toggle}
        >
          <Icon path={icons.right} />
          {plural(steps.length, 'step')}
        </Button>
        {open && removeFrom !== undefined && (
          <Button class="quiet small" onClick={() => remove(removeFrom)}>
            Remove steps
          </Button>
        )}
      </div>
      {open && (
        <ol>
          {steps.map(describe).map(([verb, object], index) => (
            <li key={index}>
              {verb} <span class="prose">{object}</span>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

/** The steps that the general box's comment will carry, while it is being written. */
export function GeneralSteps() {
  const { model, focus } = useBar();
  const { steps } = model.state.value;
  if (!steps?.length || !model.general.value.body) return null;
  return (
    <div class="general-steps delays-shot">
      <Steps steps={steps} removeFrom="" onRemove={() => focus('general')} />
    </div>
  );
}
