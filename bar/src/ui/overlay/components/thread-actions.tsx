// The buttons of a thread that has been sent.
import type { ComponentChildren } from 'preact';
import * as icons from '../../icons';
import { isUnsent } from '../../model/review';
import { useBar } from '../context';
import { optionsOf } from '../model/options';
import { isHandedBack, isOpenQuestion, type Thread } from '../model/thread';
import { Button, Icon } from './button';

/** The Reply, Not fixed and Resolve buttons, for the list and for a marker's card. */
export function ThreadActions({ thread }: { thread: Thread }) {
  const { model, threads } = useBar();
  if (!thread.lastSent || model.phase.value === 'approved') return null;
  return (
    <div class="thread-actions">
      <ReplyButton thread={thread} class={isOpenQuestion(thread) && !optionsOf(thread) ? 'small primary' : 'small'} />
      <NotFixedButton thread={thread} class="small quiet" />
      {!isUnsent(thread.latest) && (
        <Button class="small quiet resolve" onClick={() => threads.resolve([thread])}>
          <Icon path={icons.check} />
          Resolve
        </Button>
      )}
    </div>
  );
}

interface ActionProps {
  thread: Thread;
  class?: string;
  children?: ComponentChildren;
}

export function ReplyButton({ thread, class: className, children }: ActionProps) {
  const { threads } = useBar();
  return (
    <Button class={className} onClick={() => threads.reply(thread)}>
      Reply
      {children}
    </Button>
  );
}

export function NotFixedButton({ thread: { latest }, class: className }: ActionProps) {
  const { model, pins, changes } = useBar();
  const { id, pin, view } = latest;
  if (!isHandedBack(model.state.value, latest)) return null;
  function write() {
    changes.rememberSlide();
    pins.write({ pin, view, reopens: id });
  }
  return (
    <Button class={className} onClick={write}>
      Not fixed
    </Button>
  );
}
