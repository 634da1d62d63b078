// What the bar says while the reviewer goes to a comment.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as icons from '../icons';
import { Button, Icon, IconButton } from './components/button';
import { useBar } from './context';
import { promptWords } from './model/prompt-words';
import { numberOf } from './model/thread';
import { useDialogFocus } from './panels/focus';

export function GuideToast() {
  const { model, guide } = useBar();
  const shown = model.state.value.guide;
  if (!shown) return null;
  const { comment, option, stage, prompt, reason, otherPage } = shown;
  const subject = option ? `“${option}”` : `comment ${numberOf(comment)}`;
  if (stage === 'asking') return <ConfirmLeaving comment={comment} option={option} />;
  if (prompt) {
    return (
      <Toast class="prompt">
        <span class="blue">
          <Icon path={icons.pointer} />
        </span>
        <p class="prose">{`To see ${subject}, ${promptWords(prompt)}.`}</p>
        <IconButton name="Stop guiding" path={icons.close} onClick={guide.stop} />
      </Toast>
    );
  }
  if (stage !== 'lost') return null;
  return (
    <Toast>
      <Warning text={`Gloss cannot show ${subject}.`} detail={reason} />
      {otherPage && (
        <Button class="small" onClick={() => guide.start({ comment, option, direct: true })}>
          Go to its page
        </Button>
      )}
      <IconButton name="Dismiss" path={icons.close} onClick={guide.stop} />
    </Toast>
  );
}

/** Moves the focus to the strip if the toast is removed while one of its buttons has the focus. */
function Toast({ class: className = '', children }: { class?: string; children: ComponentChildren }) {
  const { host, focus } = useBar();
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const toast = ref.current;
    return () => {
      if (toast?.contains(host.root.activeElement)) focus('strip');
    };
  }, [host, focus]);
  return (
    <div ref={ref} class={`toast surface hides-for-shot ${className}`}>
      {children}
    </div>
  );
}

const Warning = ({ text, detail }: { text: string; detail?: string }) => (
  <>
    <span class="amber">
      <Icon path={icons.warning} />
    </span>
    <div>
      <p class="prose">{text}</p>
      <p class="prose hint">{detail}</p>
    </div>
  </>
);

function ConfirmLeaving({ comment, option }: { comment: string; option?: string }) {
  const { guide } = useBar();
  const ref = useRef<HTMLDivElement>(null);
  useDialogFocus(ref);
  return (
    <div ref={ref} class="toast surface hides-for-shot" role="alertdialog" aria-label="Leave this page?">
      <Warning
        text={`${option ? `“${option}”` : `Comment ${numberOf(comment)}`} is on another page.`}
        detail="What you entered on this page may be lost if you leave."
      />
      <Button class="small" data-autofocus onClick={guide.stop}>
        Stay
      </Button>
      <Button class="small" onClick={() => guide.start({ comment, option, direct: true, discardInput: true })}>
        Leave page
      </Button>
    </div>
  );
}
