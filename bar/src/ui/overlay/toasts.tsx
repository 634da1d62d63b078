// The overlay's messages at the foot of the window. Unlike a notice, no later message replaces them.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { SkipReason } from '../../protocol';
import * as icons from '../icons';
import { PageControl } from './changes/page-control';
import { Button, Icon, IconButton } from './components/button';
import { useBar, useEvents } from './context';
import { GuideToast } from './guide-toast';

const UNDO_MS = 10_000;

const NOT_RELOADED: Record<SkipReason, string> = {
  form: 'This tab still shows the old code. Gloss did not reload it, because that would send its form again.',
  typing: 'This tab still shows the old code. It reloads when you pause.',
};

export function Toasts() {
  const { model, notes, undo } = useBar();
  const { draftError, label, linkDown, notReloaded, phase } = model.state.value;
  if (model.lost.value) return null;
  const link = linkDown && (
    <Warning
      text={`The link to ${label.machine} is down.`}
      detail="Nothing is lost: what you write and submit goes there once “gloss attach” has connected again."
    />
  );
  if (phase === 'approved') return link || null;
  const checkout = model.state.value.comments.findLast(({ pin, sentIn }) => pin && sentIn === null)?.checkout;
  return (
    <>
      {link}
      {notReloaded && <Warning key={notReloaded} text={NOT_RELOADED[notReloaded]} />}
      {checkout && (
        <Warning
          key={checkout}
          text="This page comes from another checkout, so it will not show the agent’s changes."
          detail={`Its server runs in ${checkout}. Ask the agent to open its own worktree’s server.`}
        />
      )}
      {draftError && (
        <Warning text="What you are typing is not saved, and will be lost if this window closes." detail={draftError}>
          {model.unsavedText.value && (
            <Button class="small" onClick={notes.copy}>
              {model.copyLabel.value}
            </Button>
          )}
        </Warning>
      )}
      <GuideToast />
      {undo.entries.value.length > 0 && <UndoToast />}
      <PageControl />
    </>
  );
}

/** A warning toast that stays until its cause ends or the reviewer dismisses it. */
function Warning({ text, detail, children }: { text: string; detail?: string; children?: ComponentChildren }) {
  const { focus } = useBar();
  const [dismissed, setDismissed] = useState(false);
  function dismiss() {
    setDismissed(true);
    focus('strip');
  }
  if (dismissed) return null;
  return (
    <div class="toast surface hides-for-shot">
      <span class="amber">
        <Icon path={icons.warning} />
      </span>
      <div>
        <p class="prose">{text}</p>
        {detail && <p class="prose hint">{detail}</p>}
      </div>
      {children}
      <IconButton name="Dismiss" path={icons.close} onClick={dismiss} />
    </div>
  );
}

/** Offers to undo the latest action, and then each one before it. */
function UndoToast() {
  const { undo, host, focus } = useBar();
  const entries = undo.entries.value;
  const [inUse, setInUse] = useState(false);
  const ref = useEvents<HTMLDivElement>({ enter: () => setInUse(true), leave: () => setInUse(false) });

  useLayoutEffect(() => {
    if (inUse || entries.length === 0) return;
    const timer = setTimeout(undo.clear, UNDO_MS);
    return () => clearTimeout(timer);
  }, [undo, entries, inUse]);
  useLayoutEffect(() => {
    const toast = ref.current;
    return () => {
      if (toast?.contains(host.root.activeElement)) focus('strip');
    };
  }, [ref, host, focus]);

  return (
    <div ref={ref} class="toast surface hides-for-shot">
      <p>{entries.at(-1)?.text}</p>
      {entries.length > 1 && <span class="hint">{`${entries.length - 1} more to undo`}</span>}
      <Button class="small" onClick={undo.undoLatest}>
        Undo
      </Button>
      <IconButton name="Dismiss" path={icons.close} onClick={undo.clear} />
    </div>
  );
}
