// The thumbnails of all the slides.
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as icons from '../../icons';
import { Button, Icon } from '../components/button';
import { Picture } from '../components/picture';
import { useBar } from '../context';
import type { Slide } from '../model/slides';
import { lacksAfter, numberOf, picturedBy } from '../model/thread';

const STATUSES = {
  new: { colour: 'blue', word: 'New' },
  seen: { colour: 'grey', word: 'Seen' },
  resolved: { colour: 'green', word: 'Resolved' },
};

export function Rail({ current }: { current: Slide }) {
  const { changes, host } = useBar();
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const thumbnail = ref.current?.querySelector<HTMLElement>(`[data-slide="${current.id}"]`);
    if (!thumbnail) return;
    thumbnail.scrollIntoView({ block: 'nearest', inline: 'nearest', container: 'nearest' } as never);
    if (ref.current?.contains(host.root.activeElement)) host.focus(thumbnail);
  }, [current.id, host]);

  return (
    <nav ref={ref} class="rail" aria-label="Slides">
      {changes.slides.value.map((slide) => (
        <Thumbnail key={slide.id} slide={slide} isCurrent={slide.id === current.id} />
      ))}
    </nav>
  );
}

/**
 * A slide's first After picture, and whether any After is missing. One that is still being taken does not count as
 * missing.
 */
function afterOf({ thread, sideEffects }: Slide): { picture?: string; missing: boolean } {
  if (!thread) return { picture: sideEffects.find(({ after }) => after)?.after?.picture, missing: false };
  const targets = thread.lastSent ? picturedBy(thread.lastSent) : [];
  return {
    picture: targets
      .map(({ after, interim }) => after?.framed?.picture ?? after?.picture ?? interim?.picture)
      .find(Boolean),
    missing: targets.some((target) => lacksAfter(target) || !(target.after || target.afterComing)),
  };
}

function Thumbnail({ slide, isCurrent }: { slide: Slide; isCurrent: boolean }) {
  const { changes } = useBar();
  const { picture, missing } = afterOf(slide);
  const status = slide.thread?.resolved ? 'resolved' : changes.isNew(slide) ? 'new' : 'seen';
  const subject = slide.thread ? `Slide for comment ${numberOf(slide.id)}` : 'Slide for what also changed';
  const name = `${subject}, ${status}${missing ? ', no After' : ''}`;
  return (
    <Button
      class={status}
      data-slide={slide.id}
      aria-label={name}
      title={name}
      aria-current={isCurrent || undefined}
      // Only the current thumbnail is a tab stop. The arrow keys move to the others.
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => changes.show(slide)}
    >
      <span class="caption">
        <span>{slide.thread ? numberOf(slide.id) : <Icon path={icons.plus} />}</span>{' '}
        <span class={STATUSES[status].colour}>{STATUSES[status].word}</span>
      </span>{' '}
      <span class="thumbnail" aria-hidden="true">
        {missing ? <span class="amber">No After</span> : picture && <Picture name={picture} label="" />}
      </span>
    </Button>
  );
}
